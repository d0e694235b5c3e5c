load("//tools/build:library.bzl", "cfgkit_library")

package(default_visibility = ["//passes:__subpackages__"])

cfgkit_library(
    name = "utils",
    deps = [
        "//cfg/analysis",
        "//cfg/graph",
        "//cfg/ir",
        "//cfg/ir:edit",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)
