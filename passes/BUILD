load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

package(default_visibility = ["//:__subpackages__"])

cc_library(
    name = "pass",
    hdrs = ["pass.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//cfg/ir",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_test(
    name = "lock_step_test",
    size = "small",
    srcs = ["lock_step_test.cc"],
    deps = [
        ":pass_table",
        ":pipeline",
        "//bitcode/assembly:parser",
        "//bitcode/assembly:printer",
        "//cfg:status_macros",
        "//cfg/analysis:uniformity",
        "//cfg/graph:cycles",
        "//cfg/graph:test_graphs",
        "//cfg/ir",
        "//cfg/testing:lock_step",
        "//cfg/testing:random_program",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_library(
    name = "pass_info",
    srcs = ["pass_info.cc"],
    hdrs = ["pass_info.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":pass",
        "//cfg:suggest",
        "//cfg/ir",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "pass_table",
    srcs = ["pass_table.cc"],
    hdrs = ["pass_table.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":expand_constant_expressions",
        ":pass_info",
        "//passes/cleanup:simplifycfg",
        "//passes/exits:merge_return",
        "//passes/exits:unify_divergent_exits",
        "//passes/mem2reg",
        "//passes/openmp:kernel",
        "//passes/openmp:state_machine",
        "//passes/structurize:lower_switch",
        "//passes/structurize:structurize_passes",
        "//passes/threading:dfa_jump_threading",
        "//passes/threading:jump_threading",
    ],
)

cc_library(
    name = "pipeline",
    srcs = [
        "pipeline.cc",
        "pipeline_parser.cc",
    ],
    hdrs = ["pipeline.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":pass",
        ":pass_info",
        ":pass_table",
        "//cfg:status_context",
        "//cfg:status_macros",
        "//cfg:suggest",
        "//cfg/ir",
        "//cfg/ir:parallel",
        "//cfg/ir:verifier",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_test(
    name = "pipeline_test",
    size = "small",
    srcs = ["pipeline_test.cc"],
    deps = [
        ":pipeline",
        "//bitcode/assembly:parser",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_library(
    name = "expand_constant_expressions",
    srcs = ["expand_constant_expressions.cc"],
    hdrs = ["expand_constant_expressions.h"],
    deps = [
        ":pass",
        ":pass_info",
        "//cfg/ir",
        "//cfg/ir:editor",
        "@com_google_absl//absl/container:flat_hash_map",
    ],
)

cc_test(
    name = "expand_constant_expressions_test",
    size = "small",
    srcs = ["expand_constant_expressions_test.cc"],
    deps = [
        "//cfg/ir",
        "//passes/testing:pass_tester",
        "@com_google_absl//absl/strings",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_library(
    name = "declare",
    srcs = ["declare.cc"],
    hdrs = ["declare.h"],
    deps = [
        "//cfg/ir",
        "//cfg/ir:builder",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_test(
    name = "own_pass_test",
    size = "small",
    srcs = ["own_pass_test.cc"],
    deps = [
        ":pipeline",
        "//cfg/ir:builder",
        "//cfg/ir:editor",
        "//cfg/ir:ssa_repair",
        "//cfg/ir:verifier",
        "//cfg/testing:interpreter",
        "//cfg/testing:random_program",
        "//passes/testing:pass_tester",
        "@com_google_absl//absl/status:statusor",
        "@com_google_googletest//:gtest_main",
    ],
)

exports_files(["own_pass_test.cc"])

cc_library(
    name = "convergence_tokens",
    hdrs = ["convergence_tokens.h"],
    deps = ["//cfg/ir"],
)
