load("//tools/build:library.bzl", "TOOLS", "cfgkit_library")

package(default_visibility = TOOLS)

cfgkit_library(
    name = "convert",
    files = ["**/*"],
    deps = [
        "//cfg/graph",
        "//cfg/ir",
        "//cfg/ir:edit",
        "//cfg/support",
        "//passes/utils",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)
