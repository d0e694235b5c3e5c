load("@rules_cc//cc:defs.bzl", "cc_library")
load("//tools/build:library_files.bzl", "library_files")

# Every public library. `tools/build/lint api` holds this list against their visibility.
PUBLIC_LIBRARIES = [
    "//bitcode/assembly:parser",
    "//bitcode/assembly:printer",
    "//bitcode/write:writer",
    "//bitcode/container",
    "//bitcode/load:input",
    "//bitcode/load",
    "//bitcode/read:reader",
    "//bitcode/stream:abbreviation",
    "//bitcode/stream:codes",
    "//bitcode/stream:cursor",
    "//bitcode/stream:record",
    "//bitcode/stream:record_dump",
    "//cfg/analysis:calls",
    "//cfg/analysis:convergence",
    "//cfg/analysis:gpu_target",
    "//cfg/analysis:kernels",
    "//cfg/analysis:lane_behavior",
    "//cfg/analysis:uniformity",
    "//cfg/graph:cycles",
    "//cfg/graph:depth_first",
    "//cfg/graph:dominators",
    "//cfg/graph:frontiers",
    "//cfg/graph",
    "//cfg/graph:post_dominators",
    "//cfg/graph:regions",
    "//cfg/ir:builder",
    "//cfg/ir:data_layout",
    "//cfg/ir:editor",
    "//cfg/ir",
    "//cfg/ir:local_names",
    "//cfg/ir:metadata_schema",
    "//cfg/ir:ssa_repair",
    "//cfg/ir:use_index",
    "//cfg/ir:verifier",
    "//cfg:version",
    "//passes:pass",
    "//passes:pass_info",
    "//passes:pass_table",
    "//passes:pipeline",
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
