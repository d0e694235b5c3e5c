load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/build:library_files.bzl", "library_files")

# Every public library. `tools/build/lint api` holds this list against their visibility.
PUBLIC_LIBRARIES = [
    "//bitcode/assembly:parse_api",
    "//bitcode/assembly:print_api",
    "//bitcode/compression:compression_api",
    "//bitcode/container:container_api",
    "//bitcode/load:load_api",
    "//bitcode/lto:llvm_digests_api",
    "//bitcode/lto:summary_api",
    "//bitcode/read:read_api",
    "//bitcode/rewrap:rewrap_api",
    "//bitcode/stream:stream_api",
    "//bitcode/write:write_api",
    "//cfg/analysis:analysis_api",
    "//cfg/graph/structure:structure_api",
    "//cfg/graph:graph_api",
    "//cfg/ir:edit_api",
    "//cfg/ir:ir_api",
    "//cfg/ir:verify_api",
    "//cfg/support:support_api",
    "//passes/convert:convert_api",
    "//passes/openmp:openmp_api",
    "//passes/structurize:structurize_api",
    "//passes:interface_api",
    "//passes:passes_api",
    "//tools/c_api:c_api_api",
    "//tools/job:job_api",
]

cc_library(
    name = "cfgkit",
    visibility = ["//visibility:public"],
    deps = PUBLIC_LIBRARIES,
)

library_files(
    name = "library_files",
    library_name = "cfgkit",
    deps = PUBLIC_LIBRARIES,
)

filegroup(
    name = "manual",
    srcs = glob([
        "*.md",
        "docs/*.md",
    ]),
    visibility = [
        "//passes/convert:__pkg__",
        "//tools/cli:__pkg__",
    ],
)
