load("//tools/build:library.bzl", "TOOLS", "cfgkit_library", "cfgkit_test")

package(default_visibility = TOOLS + ["//passes:__subpackages__"])

cfgkit_library(
    name = "interface",
    files = [
        "pass.*",
        "pass_info.*",
    ],
    public_headers = [
        "pass.h",
        "pass_info.h",
    ],
    deps = [
        "//cfg/ir",
        "//cfg/support",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_library(
    name = "passes",
    exclude = [
        "pass.*",
        "pass_info.*",
    ],
    public_headers = [
        "pass_table.h",
        "pipeline.h",
    ],
    deps = [
        ":interface",
        "//cfg/analysis",
        "//cfg/ir",
        "//cfg/ir:verify",
        "//cfg/support",
        "//passes/exits",
        "//passes/jump_threading",
        "//passes/lower",
        "//passes/openmp",
        "//passes/simplify",
        "//passes/structurize",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cfgkit_test(
    name = "passes_test",
    tags = ["threaded"],
    deps = [
        ":passes",
        "//bitcode/assembly:parse_api",
        "//bitcode/assembly:print_api",
        "//cfg/analysis",
        "//cfg/graph",
        "//cfg/ir",
        "//cfg/ir:edit",
        "//cfg/ir:verify",
        "//cfg/support",
        "//cfg/testing",
        "//passes/structurize",
        "//passes/testing",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

exports_files(["own_pass_test.cc"])
