load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//tools/build:library.bzl", "TOOLS", "cfgkit_library")

package(default_visibility = TOOLS)

cfgkit_library(
    name = "cli",
    exclude = [
        "command_line.*",
        "main.cc",
    ],
    files = ["**"],
    linkopts = [
        "-pthread",
        "-l:libstdc++.a",  # The shared one hides the demangler that demangle.cc calls.
    ],
    deps = [
        "//bitcode/assembly:print",
        "//bitcode/compression",
        "//bitcode/load",
        "//bitcode/lto:llvm_digests",
        "//bitcode/rewrap",
        "//bitcode/stream",
        "//bitcode/write",
        "//cfg/analysis",
        "//cfg/graph",
        "//cfg/graph/structure",
        "//cfg/ir",
        "//cfg/ir:verify",
        "//cfg/support",
        "//passes",
        "//passes:interface",
        "//passes/convert",
        "//passes/structurize",
        "//tools/job",
        "//tools/view",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
        "@rapidjson",
    ],
)

cfgkit_library(
    name = "main",
    copts = [
        "-fexceptions",
        "-frtti",
        "-Os",
    ],
    files = [
        "command_line.*",
        "main.cc",
    ],
    deps = [
        ":cli",
        "//bitcode/container",
        "//cfg/support",
        "@cli11",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

sh_test(
    name = "file_test",
    size = "small",
    srcs = ["file_test.sh"],
    data = [
        "//testdata:cases",
        "//tools:cfgtool",
    ],
)

sh_test(
    name = "cli_test",
    size = "small",
    srcs = ["cli_test.sh"],
    data = [
        "//testdata:containers",
        "//testdata:lto",
        "//testdata:sample",
        "//tools:cfgtool",
    ],
)

sh_test(
    name = "docs_test",
    size = "small",
    srcs = ["docs_test.sh"],
    data = [
        "//:manual",
        "//bitcode/rewrap:rewrap_test.cc",
        "//passes:own_pass_test.cc",
        "//testdata:cases",
        "//testdata:containers",
        "//testdata:lto",
        "//testdata:sample",
        "//tools:cfgtool",
        "//tools/examples:sources",
    ],
)
