load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//tools/cli:__pkg__"])

cc_library(
    name = "report",
    srcs = ["report.cc"],
    hdrs = ["report.h"],
    deps = [
        "//cfg/ir:local_names",
        "//tools/cli:json_writer",
    ],
)

cc_library(
    name = "sections",
    srcs = [
        "graph_sections.cc",
        "module_sections.cc",
        "uniformity_section.cc",
    ],
    hdrs = ["sections.h"],
    deps = [
        ":report",
        "//cfg/analysis:calls",
        "//cfg/analysis:gpu_target",
        "//cfg/analysis:kernels",
        "//cfg/analysis:uniformity",
        "//cfg/graph",
        "//cfg/graph:cycles",
        "//cfg/graph:dominators",
        "//cfg/graph:frontiers",
        "//cfg/graph:post_dominators",
        "//cfg/graph:regions",
        "//cfg/ir",
        "//cfg/ir:local_names",
    ],
)
