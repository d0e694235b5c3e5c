load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

package(default_visibility = ["//:__subpackages__"])

cc_library(
    name = "graph",
    hdrs = ["graph.h"],
    visibility = ["//visibility:public"],
)

cc_library(
    name = "depth_first",
    srcs = ["depth_first.cc"],
    hdrs = ["depth_first.h"],
    visibility = ["//visibility:public"],
    deps = [":graph"],
)

cc_test(
    name = "depth_first_test",
    size = "small",
    srcs = ["depth_first_test.cc"],
    deps = [
        ":depth_first",
        ":graph",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_library(
    name = "dominators",
    srcs = ["dominators.cc"],
    hdrs = ["dominators.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":depth_first",
        ":graph",
    ],
)

cc_test(
    name = "dominators_test",
    size = "small",
    srcs = ["dominators_test.cc"],
    deps = [
        ":dominators",
        ":graph",
        ":test_graphs",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_library(
    name = "cycles",
    srcs = ["cycles.cc"],
    hdrs = ["cycles.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":depth_first",
        ":graph",
    ],
)

cc_test(
    name = "cycles_test",
    size = "small",
    srcs = ["cycles_test.cc"],
    deps = [
        ":cycles",
        ":depth_first",
        ":graph",
        ":test_graphs",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_library(
    name = "post_dominators",
    srcs = ["post_dominators.cc"],
    hdrs = ["post_dominators.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":cycles",
        ":dominators",
        ":graph",
    ],
)

cc_test(
    name = "post_dominators_test",
    size = "small",
    srcs = ["post_dominators_test.cc"],
    deps = [
        ":graph",
        ":post_dominators",
        ":test_graphs",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_library(
    name = "frontiers",
    srcs = ["frontiers.cc"],
    hdrs = ["frontiers.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":dominators",
        ":graph",
        ":post_dominators",
    ],
)

cc_test(
    name = "frontiers_test",
    size = "small",
    srcs = ["frontiers_test.cc"],
    deps = [
        ":dominators",
        ":frontiers",
        ":graph",
        ":post_dominators",
        ":test_graphs",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_library(
    name = "test_graphs",
    testonly = True,
    srcs = ["test_graphs.cc"],
    hdrs = ["test_graphs.h"],
    deps = [
        ":dominators",
        ":graph",
    ],
)

cc_library(
    name = "regions",
    srcs = ["regions.cc"],
    hdrs = ["regions.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":dominators",
        ":frontiers",
        ":graph",
        ":post_dominators",
    ],
)

cc_test(
    name = "regions_test",
    size = "small",
    srcs = ["regions_test.cc"],
    deps = [
        ":graph",
        ":post_dominators",
        ":regions",
        ":test_graphs",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_library(
    name = "control_divergence",
    srcs = ["control_divergence.cc"],
    hdrs = ["control_divergence.h"],
    deps = [
        ":cycles",
        ":dominators",
        ":graph",
    ],
)

cc_test(
    name = "control_divergence_test",
    size = "small",
    srcs = ["control_divergence_test.cc"],
    deps = [
        ":control_divergence",
        ":graph",
        ":test_graphs",
        "@com_google_googletest//:gtest_main",
    ],
)
