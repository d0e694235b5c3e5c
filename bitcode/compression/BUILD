load("//tools/build:library.bzl", "TOOLS", "cfgkit_library")

package(default_visibility = TOOLS + ["//bitcode:__subpackages__"])

cfgkit_library(
    name = "compression",
    public_headers = ["compression.h"],
    deps = [
        "//bitcode/container",
        "@com_google_absl//absl/status",
        "@zlib",
        "@zstd",
    ],
)
