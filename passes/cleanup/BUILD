load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//passes:__subpackages__"])

cc_library(
    name = "cleanup",
    srcs = [
        "control_flow.cc",
        "values.cc",
    ],
    hdrs = ["cleanup.h"],
    deps = [
        ":convergent_loops",
        "//cfg/analysis:evaluator",
        "//cfg/graph:depth_first",
        "//cfg/ir",
        "//cfg/ir:editor",
    ],
)

cc_library(
    name = "simplifycfg",
    srcs = ["simplifycfg.cc"],
    hdrs = ["simplifycfg.h"],
    deps = [
        ":cleanup",
        "//cfg/ir:editor",
        "//passes:pass_info",
    ],
)

cc_library(
    name = "convergent_loops",
    srcs = ["convergent_loops.cc"],
    hdrs = ["convergent_loops.h"],
    deps = [
        "//cfg/analysis:convergence",
        "//cfg/graph",
        "//cfg/graph:cycles",
        "//cfg/ir",
    ],
)
