load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

package(default_visibility = ["//passes:__subpackages__"])

cc_library(
    name = "engine",
    srcs = [
        "cost_model.cc",
        "explorer.cc",
        "merger.cc",
        "plan.cc",
        "planner.cc",
        "shadow_memory.cc",
        "slice.cc",
        "sources.cc",
        "threader.cc",
        "unfolding.cc",
        "workspace.cc",
    ],
    hdrs = [
        "cost_model.h",
        "explorer.h",
        "merger.h",
        "plan.h",
        "planner.h",
        "request.h",
        "shadow_memory.h",
        "slice.h",
        "sources.h",
        "threader.h",
        "unfolding.h",
        "workspace.h",
    ],
    deps = [
        "//cfg:status_macros",
        "//cfg/analysis:aliasing",
        "//cfg/analysis:convergence",
        "//cfg/analysis:evaluator",
        "//cfg/analysis:gpu_target",
        "//cfg/graph",
        "//cfg/graph:cycles",
        "//cfg/graph:dominators",
        "//cfg/ir",
        "//cfg/ir:block_cloner",
        "//cfg/ir:branch_weights",
        "//cfg/ir:builder",
        "//cfg/ir:data_layout",
        "//cfg/ir:editor",
        "//cfg/ir:phi_placer",
        "//cfg/ir:ssa_repair",
        "//cfg/ir:use_index",
        "//passes:pass",
        "//passes:pass_info",
        "//passes/cleanup",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/hash",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_library(
    name = "dfa_jump_threading",
    srcs = [
        "dfa_jump_threading.cc",
        "machine_remarks.cc",
        "machines.cc",
        "scout.cc",
    ],
    hdrs = [
        "dfa_jump_threading.h",
        "machine_remarks.h",
        "machines.h",
        "scout.h",
    ],
    deps = [
        ":engine",
        "//cfg:status_macros",
        "//cfg/analysis:aliasing",
        "//cfg/analysis:evaluator",
        "//cfg/graph:cycles",
        "//cfg/ir",
        "//cfg/ir:data_layout",
        "//cfg/ir:local_names",
        "//passes:pass",
        "//passes:pass_info",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "jump_threading",
    srcs = [
        "jump_threading.cc",
        "prospects.cc",
    ],
    hdrs = [
        "jump_threading.h",
        "prospects.h",
    ],
    deps = [
        ":engine",
        "//cfg:status_macros",
        "//cfg/ir",
        "//cfg/ir:editor",
        "//passes:pass_info",
        "//passes/cleanup",
    ],
)

cc_test(
    name = "threading_test",
    size = "small",
    srcs = ["threading_test.cc"],
    deps = [
        "//cfg/graph:cycles",
        "//cfg/ir",
        "//cfg/testing:random_conditions",
        "//cfg/testing:random_machine",
        "//cfg/testing:random_program",
        "//passes/testing:pass_tester",
        "@com_google_absl//absl/strings",
        "@com_google_googletest//:gtest_main",
    ],
)
