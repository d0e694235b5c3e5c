load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

package(default_visibility = ["//:__subpackages__"])

cc_library(
    name = "block_graph",
    srcs = ["block_graph.cc"],
    hdrs = ["block_graph.h"],
    deps = [
        ":call_traits",
        ":hazards",
        "//cfg/analysis:convergence",
        "//cfg/analysis:gpu_target",
        "//cfg/analysis:uniformity",
        "//cfg/graph",
        "//cfg/graph/structure:tree",
        "//cfg/ir",
        "//cfg/ir:use_index",
    ],
)

cc_library(
    name = "function_tree",
    srcs = ["function_tree.cc"],
    hdrs = ["function_tree.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":block_graph",
        "//cfg/graph",
        "//cfg/graph/structure:print_tree",
        "//cfg/graph/structure:structurizer",
        "//cfg/graph/structure:tree",
        "//cfg/ir",
        "//cfg/ir:local_names",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "rewriter",
    srcs = [
        "block_flow.cc",
        "carriers.cc",
        "loop_metadata.cc",
        "rewriter.cc",
        "selectors.cc",
        "stranded_values.cc",
        "uniform_exits.cc",
        "uniform_exits.h",
    ],
    hdrs = [
        "block_flow.h",
        "carriers.h",
        "loop_metadata.h",
        "rewriter.h",
        "selectors.h",
        "stranded_values.h",
    ],
    deps = [
        ":block_graph",
        ":hazards",
        "//cfg:status_macros",
        "//cfg/analysis:uniformity",
        "//cfg/graph",
        "//cfg/graph:cycles",
        "//cfg/graph/structure:ancestor_tree",
        "//cfg/graph/structure:flow",
        "//cfg/graph/structure:tree",
        "//cfg/ir",
        "//cfg/ir:editor",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/status",
    ],
)

cc_library(
    name = "hazards",
    srcs = ["hazards.cc"],
    hdrs = ["hazards.h"],
    deps = [
        ":call_traits",
        "//cfg/ir",
    ],
)

cc_library(
    name = "call_traits",
    srcs = ["call_traits.cc"],
    hdrs = ["call_traits.h"],
    deps = [
        "//cfg/analysis:convergence",
        "//cfg/analysis:dxil_operations",
        "//cfg/ir",
    ],
)

cc_library(
    name = "rigid_edges",
    srcs = ["rigid_edges.cc"],
    hdrs = ["rigid_edges.h"],
    deps = [
        ":block_graph",
        "//cfg:status_macros",
        "//cfg/analysis:convergence",
        "//cfg/graph/structure:flow",
        "//cfg/graph/structure:tree",
        "//cfg/ir",
        "//cfg/ir:editor",
        "//cfg/ir:ssa_repair",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_library(
    name = "single_exit",
    srcs = ["single_exit.cc"],
    hdrs = ["single_exit.h"],
    deps = [
        ":block_graph",
        "//cfg/graph:depth_first",
        "//cfg/ir",
        "//cfg/ir:editor",
        "//passes/exits:merge_exits",
        "@com_google_absl//absl/status",
    ],
)

cc_library(
    name = "uniform_regions",
    srcs = ["uniform_regions.cc"],
    hdrs = ["uniform_regions.h"],
    deps = [
        ":block_graph",
        "//cfg/analysis:uniformity",
        "//cfg/graph",
        "//cfg/graph:depth_first",
        "//cfg/graph:regions",
        "//cfg/ir:editor",
    ],
)

cc_library(
    name = "structurize",
    srcs = ["structurize.cc"],
    hdrs = ["structurize.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":block_graph",
        ":hazards",
        ":rewriter",
        ":rigid_edges",
        ":single_exit",
        ":uniform_regions",
        "//cfg:status_macros",
        "//cfg/analysis:convergence",
        "//cfg/analysis:entry_points",
        "//cfg/analysis:gpu_target",
        "//cfg/analysis:uniformity",
        "//cfg/graph:cycles",
        "//cfg/graph:depth_first",
        "//cfg/graph/structure:check_tree",
        "//cfg/graph/structure:flow",
        "//cfg/graph/structure:tree",
        "//cfg/graph/structure:tree_builder",
        "//cfg/ir",
        "//cfg/ir:block_cloner",
        "//cfg/ir:editor",
        "//cfg/ir:ssa_repair",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_library(
    name = "structurize_passes",
    srcs = ["structurize_passes.cc"],
    hdrs = ["structurize_passes.h"],
    deps = [
        ":structurize",
        "//cfg:status_macros",
        "//cfg/ir:local_names",
        "//passes:pass",
        "//passes:pass_info",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "lower_switch",
    srcs = ["lower_switch.cc"],
    hdrs = ["lower_switch.h"],
    deps = [
        "//cfg/ir",
        "//cfg/ir:branch_weights",
        "//cfg/ir:editor",
        "//passes:pass",
        "//passes:pass_info",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_test(
    name = "structurize_test",
    size = "small",
    srcs = ["structurize_test.cc"],
    deps = [
        ":function_tree",
        ":structurize",
        "//bitcode/assembly:parser",
        "//cfg/graph:cycles",
        "//cfg/graph:dominators",
        "//cfg/graph:test_graphs",
        "//cfg/ir",
        "//cfg/testing:random_program",
        "//passes/testing:pass_tester",
        "@com_google_absl//absl/strings",
        "@com_google_googletest//:gtest_main",
    ],
)
