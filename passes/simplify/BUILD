load("//tools/build:library.bzl", "TOOLS", "cfgkit_library", "cfgkit_test")

package(default_visibility = TOOLS + ["//passes:__pkg__"])

cfgkit_library(
    name = "simplify",
    deps = [
        "//cfg/graph",
        "//cfg/ir",
        "//cfg/ir:edit",
        "//cfg/support",
        "//passes:interface",
        "//passes/utils",
    ],
)

cfgkit_test(
    name = "simplify_test",
    deps = [
        "//cfg/graph",
        "//cfg/testing",
        "//passes/testing",
        "@com_google_absl//absl/strings",
    ],
)
