load("//tools/build:library.bzl", "cfgkit_library")

package(default_visibility = ["//bitcode:__subpackages__"])

cfgkit_library(
    name = "bitcode",
    deps = [
        "//bitcode/stream",
        "//cfg/ir",
        "//cfg/support",
        "@com_google_absl//absl/status",
    ],
)
