load("//tools/build:library.bzl", "TOOLS", "cfgkit_library", "cfgkit_test")

package(default_visibility = TOOLS + ["//passes:__pkg__"])

cfgkit_library(
    name = "structurize",
    files = ["**"],
    public_headers = [
        "function_tree.h",
        "structurize.h",
    ],
    deps = [
        "//cfg/analysis",
        "//cfg/graph",
        "//cfg/graph/structure",
        "//cfg/ir",
        "//cfg/ir:edit",
        "//cfg/ir:verify",
        "//cfg/support",
        "//passes:interface",
        "//passes/utils",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_test(
    name = "structurize_test",
    deps = [
        ":structurize",
        "//bitcode/assembly:parse_api",
        "//cfg/graph",
        "//cfg/graph/structure",
        "//cfg/ir",
        "//cfg/testing",
        "//passes/testing",
        "@com_google_absl//absl/strings",
    ],
)
