load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

package(
    default_testonly = True,
    default_visibility = ["//:__subpackages__"],
)

cc_library(
    name = "interpreter",
    srcs = [
        "interpreter.cc",
        "machine.cc",
        "thread.cc",
        "value.cc",
    ],
    hdrs = [
        "interpreter.h",
        "machine.h",
        "thread.h",
        "value.h",
    ],
    deps = [
        "//cfg/ir",
        "//cfg/ir:data_layout",
    ],
)

cc_library(
    name = "random_program",
    srcs = ["random_program.cc"],
    hdrs = ["random_program.h"],
    deps = [
        "//cfg/graph",
        "//cfg/graph:dominators",
        "//cfg/graph:test_graphs",
        "@com_google_absl//absl/strings",
    ],
)

cc_test(
    name = "interpreter_test",
    size = "small",
    srcs = ["interpreter_test.cc"],
    deps = [
        ":interpreter",
        ":random_program",
        "//bitcode/assembly:parser",
        "//cfg/ir:verifier",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_library(
    name = "lock_step",
    srcs = ["lock_step.cc"],
    hdrs = ["lock_step.h"],
    deps = [
        ":interpreter",
        "//cfg/analysis:convergence",
        "//cfg/analysis:openmp_abi",
        "//cfg/analysis:uniformity",
        "//cfg/graph",
        "//cfg/graph:cycles",
        "//cfg/ir",
        "//cfg/ir:local_names",
    ],
)

cc_test(
    name = "lock_step_test",
    size = "small",
    srcs = ["lock_step_test.cc"],
    deps = [
        ":lock_step",
        "//bitcode/assembly:parser",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_library(
    name = "random_machine",
    srcs = ["random_machine.cc"],
    hdrs = ["random_machine.h"],
    deps = ["@com_google_absl//absl/strings"],
)

cc_library(
    name = "random_conditions",
    srcs = ["random_conditions.cc"],
    hdrs = ["random_conditions.h"],
    deps = ["@com_google_absl//absl/strings"],
)
