load("//tools/build:library.bzl", "TOOLS", "cfgkit_library", "cfgkit_test")

package(default_visibility = TOOLS + ["//passes:__pkg__"])

cfgkit_library(
    name = "jump_threading",
    deps = [
        "//cfg/analysis",
        "//cfg/graph",
        "//cfg/ir",
        "//cfg/ir:edit",
        "//cfg/support",
        "//passes:interface",
        "//passes/utils",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/hash",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_test(
    name = "jump_threading_test",
    deps = [
        "//cfg/graph",
        "//cfg/ir",
        "//cfg/testing",
        "//passes/testing",
    ],
)
