load("//tools/build:library.bzl", "TOOLS", "cfgkit_library", "cfgkit_test")

package(default_visibility = TOOLS)

cfgkit_library(
    name = "c_api",
    public_headers = ["cfgkit.h"],
    deps = [
        "//bitcode/assembly:print",
        "//bitcode/compression",
        "//bitcode/load",
        "//bitcode/lto:llvm_digests",
        "//bitcode/rewrap",
        "//bitcode/write",
        "//cfg/analysis",
        "//cfg/graph",
        "//cfg/graph/structure",
        "//cfg/ir",
        "//cfg/ir:edit",
        "//cfg/ir:verify",
        "//cfg/support",
        "//passes",
        "//passes/convert",
        "//passes/structurize",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_test(
    name = "c_api_test",
    data = ["//testdata:containers"],
    tags = ["threaded"],
    deps = [
        ":c_api",
        "//bitcode/load",
        "//cfg/testing",
    ],
)
