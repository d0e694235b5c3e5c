load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

package(default_visibility = ["//:__subpackages__"])

cc_library(
    name = "merge_exits",
    srcs = ["merge_exits.cc"],
    hdrs = ["merge_exits.h"],
    deps = [
        "//cfg/ir",
        "//cfg/ir:editor",
    ],
)

cc_library(
    name = "merge_return",
    srcs = ["merge_return.cc"],
    hdrs = ["merge_return.h"],
    deps = [
        ":merge_exits",
        "//cfg/ir",
        "//cfg/ir:editor",
        "//passes:pass",
        "//passes:pass_info",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_library(
    name = "unify_divergent_exits",
    srcs = ["unify_divergent_exits.cc"],
    hdrs = ["unify_divergent_exits.h"],
    deps = [
        ":merge_exits",
        "//cfg:status_macros",
        "//cfg/analysis:gpu_target",
        "//cfg/analysis:uniformity",
        "//cfg/graph",
        "//cfg/graph:post_dominators",
        "//cfg/ir",
        "//cfg/ir:editor",
        "//passes:convergence_tokens",
        "//passes:declare",
        "//passes:pass",
        "//passes:pass_info",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_test(
    name = "exits_test",
    size = "small",
    srcs = ["exits_test.cc"],
    deps = [
        "//cfg/analysis:uniformity",
        "//cfg/graph:post_dominators",
        "//cfg/graph:test_graphs",
        "//cfg/ir",
        "//cfg/testing:random_program",
        "//passes/testing:pass_tester",
        "@com_google_googletest//:gtest_main",
    ],
)
