load("//tools/build:library.bzl", "TOOLS", "cfgkit_library", "cfgkit_test")

package(default_visibility = TOOLS)

cfgkit_library(
    name = "convert",
    files = ["**/*"],
    public_headers = ["convert.h"],
    deps = [
        "//cfg/analysis",
        "//cfg/graph",
        "//cfg/ir",
        "//cfg/ir:edit",
        "//cfg/ir:verify",
        "//cfg/support",
        "//passes/lower",
        "//passes/utils",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_test(
    name = "convert_test",
    data = ["//:manual"],
    deps = [
        ":convert",
        "//bitcode/assembly:parse_api",
        "//bitcode/assembly:print_api",
        "//bitcode/load:load_api",
        "//bitcode/write:write_api",
        "//cfg/ir",
        "//cfg/ir:verify",
        "//cfg/support",
        "//cfg/testing",
        "//passes/testing",
        "@com_google_absl//absl/strings",
    ],
)
