load("//tools/build:library.bzl", "TOOLS", "cfgkit_library", "cfgkit_test")

package(default_visibility = TOOLS)

cfgkit_library(
    name = "job",
    public_headers = ["job.h"],
    deps = [
        "//bitcode/load",
        "//bitcode/write",
        "//cfg/analysis",
        "//cfg/ir",
        "//cfg/ir:verify",
        "//cfg/support",
        "//passes",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)
