load("//tools/build:library.bzl", "TOOLS", "cfgkit_library", "cfgkit_test")

package(default_visibility = TOOLS + ["//passes:__pkg__"])

cfgkit_library(
    name = "exits",
    deps = [
        "//cfg/analysis",
        "//cfg/graph",
        "//cfg/ir",
        "//cfg/ir:edit",
        "//cfg/support",
        "//passes:interface",
        "//passes/utils",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cfgkit_test(
    name = "exits_test",
    deps = [
        "//cfg/analysis",
        "//cfg/graph",
        "//cfg/ir",
        "//cfg/testing",
        "//passes/testing",
    ],
)
