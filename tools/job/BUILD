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

cfgkit_test(
    name = "job_test",
    data = [
        "//testdata:language",
        "//testdata:lto",
        "//testdata:producers",
    ],
    tags = ["threaded"],
    deps = [
        ":job",
        "//bitcode/assembly:parse_api",
        "//bitcode/assembly:print_api",
        "//bitcode/load",
        "//bitcode/write",
        "//cfg/analysis",
        "//cfg/ir",
        "//cfg/ir:edit",
        "//cfg/testing",
        "//passes",
        "//passes/testing",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
    ],
)
