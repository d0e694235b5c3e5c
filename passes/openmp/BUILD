load("//tools/build:library.bzl", "TOOLS", "cfgkit_library", "cfgkit_test")

package(default_visibility = TOOLS + ["//passes:__pkg__"])

cfgkit_library(
    name = "openmp",
    exclude = ["test_*"],
    public_headers = ["kernel.h"],
    deps = [
        "//cfg/analysis",
        "//cfg/ir",
        "//cfg/ir:edit",
        "//cfg/support",
        "//passes:interface",
        "//passes/utils",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_library(
    name = "test_device",
    testonly = True,
    files = ["test_*"],
    linkopts = ["-pthread"],
    deps = [
        "//cfg/analysis",
        "//cfg/ir",
        "//cfg/testing",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cfgkit_test(
    name = "openmp_test",
    data = ["//testdata:openmp"],
    deps = [
        ":openmp",
        ":test_device",
        "//bitcode/assembly:parse_api",
        "//bitcode/assembly:print_api",
        "//bitcode/load:load_api",
        "//cfg/analysis",
        "//passes",
        "@com_google_absl//absl/strings",
    ],
)
