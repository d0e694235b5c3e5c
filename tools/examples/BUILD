load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_test")
load("@rules_shell//shell:sh_test.bzl", "sh_test")

# The examples use the public libraries alone, as another project would.

filegroup(
    name = "sources",
    srcs = glob([
        "*.c",
        "*.cc",
    ]),
    visibility = ["//tools/cli:__pkg__"],
)

cc_binary(
    name = "structurize_file",
    srcs = ["structurize_file.cc"],
    deps = ["//:cfgkit"],
)

cc_binary(
    name = "rewrite_file",
    srcs = ["rewrite_file.cc"],
    deps = ["//tools/job:job_api"],
)

cc_binary(
    name = "structurize_file_c",
    srcs = ["structurize_file.c"],
    deps = ["//tools/c_api:c_api_api"],
)

cc_binary(
    name = "inspect_file",
    srcs = ["inspect_file.c"],
    deps = ["//tools/c_api:c_api_api"],
)

cc_binary(
    name = "list_addresses",
    srcs = ["list_addresses.cc"],
    deps = ["//:cfgkit"],
)

cc_binary(
    name = "struct_layout",
    srcs = ["struct_layout.cc"],
    deps = [
        "//bitcode/load:load_api",
        "//cfg/analysis:analysis_api",
        "//cfg/ir:ir_api",
    ],
)

cc_binary(
    name = "wasm_backend",
    srcs = ["wasm_backend.cc"],
    deps = ["//:cfgkit"],
)

cc_binary(
    name = "spirv_backend",
    srcs = ["spirv_backend.cc"],
    visibility = ["//tools/examples/vulkan:__pkg__"],
    deps = ["//:cfgkit"],
)

cc_binary(
    name = "wasm_expectations",
    testonly = True,
    srcs = ["wasm_expectations.c"],
    deps = ["//testdata:integers"],
)

sh_test(
    name = "examples_test",
    size = "small",
    srcs = ["examples_test.sh"],
    data = [
        ":inspect_file",
        ":list_addresses",
        ":rewrite_file",
        ":spirv_backend",
        ":struct_layout",
        ":structurize_file",
        ":structurize_file_c",
        ":wasm_backend",
        ":wasm_expectations",
        "//testdata:examples",
        "//testdata:python",
        "//testdata:sample",
        "//tools:cfgtool",
    ],
)

cc_binary(
    name = "own_graph",
    srcs = ["own_graph.cc"],
    deps = ["//cfg/graph/structure:structure_api"],
)

# The program is among `srcs` so that it is not built a second time as a tool.
genrule(
    name = "collatz",
    srcs = [":own_graph"],
    outs = ["collatz.c"],
    cmd = "$(location :own_graph) >$@",
)

cc_test(
    name = "own_graph_test",
    size = "small",
    srcs = [
        "collatz.c",
        "own_graph_test.c",
    ],
)
