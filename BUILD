load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/build:library_files.bzl", "library_files")

# Every public library. `tools/build/lint api` holds this list against their visibility.
PUBLIC_LIBRARIES = [
    "//bitcode/assembly:parser",
    "//bitcode/assembly:printer",
    "//bitcode/container",
    "//bitcode/load",
    "//bitcode/load:input",
    "//bitcode/read:reader",
    "//bitcode/stream:abbreviation",
    "//bitcode/stream:codes",
    "//bitcode/stream:cursor",
    "//bitcode/stream:record",
    "//bitcode/write:writer",
    "//cfg:version",
    "//cfg/analysis:calls",
    "//cfg/analysis:convergence",
    "//cfg/analysis:gpu_target",
    "//cfg/analysis:kernels",
    "//cfg/analysis:lane_behavior",
    "//cfg/analysis:uniformity",
    "//cfg/graph",
    "//cfg/graph:cycles",
    "//cfg/graph:depth_first",
    "//cfg/graph:dominators",
    "//cfg/graph:frontiers",
    "//cfg/graph:post_dominators",
    "//cfg/graph:regions",
    "//cfg/graph/structure:print_tree",
    "//cfg/graph/structure:structurizer",
    "//cfg/graph/structure:tree",
    "//cfg/ir",
    "//cfg/ir:block_cloner",
    "//cfg/ir:builder",
    "//cfg/ir:data_layout",
    "//cfg/ir:editor",
    "//cfg/ir:local_names",
    "//cfg/ir:metadata_schema",
    "//cfg/ir:source_location",
    "//cfg/ir:ssa_repair",
    "//cfg/ir:use_index",
    "//cfg/ir:verifier",
    "//passes:pass",
    "//passes:pass_info",
    "//passes:pass_table",
    "//passes:pipeline",
    "//passes/openmp:kernel",
    "//passes/structurize",
    "//passes/structurize:function_tree",
    "//tools/c_api",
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
    visibility = ["//tools/cli:__pkg__"],
)
