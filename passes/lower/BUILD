load("//tools/build:library.bzl", "TOOLS", "cfgkit_library", "cfgkit_test")

package(default_visibility = TOOLS + ["//passes:__subpackages__"])

cfgkit_library(
    name = "lower",
    deps = [
        "//cfg/ir",
        "//cfg/ir:edit",
        "//passes:interface",
        "//passes/utils",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/status:statusor",
    ],
)

cfgkit_test(
    name = "lower_test",
    deps = [
        "//cfg/ir",
        "//passes/testing",
        "@com_google_absl//absl/strings",
    ],
)
