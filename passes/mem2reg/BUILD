load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//passes:__subpackages__"])

cc_library(
    name = "mem2reg",
    srcs = [
        "debug_values.cc",
        "mem2reg.cc",
    ],
    hdrs = [
        "debug_values.h",
        "mem2reg.h",
    ],
    deps = [
        "//cfg:status_macros",
        "//cfg/graph:depth_first",
        "//cfg/ir",
        "//cfg/ir:builder",
        "//cfg/ir:editor",
        "//cfg/ir:ssa_repair",
        "//cfg/ir:use_index",
        "//passes:pass_info",
        "//passes/cleanup",
    ],
)
