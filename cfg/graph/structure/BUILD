load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

package(default_visibility = ["//:__subpackages__"])

cc_library(
    name = "tree",
    srcs = ["tree.cc"],
    hdrs = [
        "options.h",
        "target.h",
        "tree.h",
    ],
    visibility = ["//visibility:public"],
    deps = ["//cfg/graph"],
)

cc_library(
    name = "ancestor_tree",
    hdrs = ["ancestor_tree.h"],
)

cc_library(
    name = "tree_builder",
    srcs = [
        "clones.cc",
        "destinations.cc",
        "draft.cc",
        "forward_graph.cc",
        "loop_shapes.cc",
        "placement.cc",
        "tree_builder.cc",
        "tree_builder_jumps.cc",
    ],
    hdrs = [
        "clones.h",
        "destinations.h",
        "draft.h",
        "forward_graph.h",
        "loop_shapes.h",
        "open_jumps.h",
        "placement.h",
        "tree_builder.h",
    ],
    deps = [
        ":ancestor_tree",
        ":tree",
        "//cfg/graph",
        "//cfg/graph:cycles",
    ],
)

cc_library(
    name = "structurizer",
    srcs = ["structurizer.cc"],
    hdrs = ["structurizer.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":tree",
        ":tree_builder",
        "//cfg:status_macros",
        "//cfg/graph",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "check_tree",
    srcs = ["check_tree.cc"],
    hdrs = ["check_tree.h"],
    visibility = ["//:__subpackages__"],
    deps = [
        ":tree",
        "//cfg:status_macros",
        "//cfg/graph",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "print_tree",
    srcs = ["print_tree.cc"],
    hdrs = ["print_tree.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":tree",
        "//cfg/graph",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "flow",
    srcs = ["flow.cc"],
    hdrs = ["flow.h"],
    deps = [
        ":tree",
        "//cfg/graph",
    ],
)

cc_test(
    name = "structurizer_property_test",
    size = "small",
    srcs = ["structurizer_property_test.cc"],
    deps = [
        ":check_tree",
        ":flow",
        ":print_tree",
        ":structurizer",
        "//cfg/graph",
        "//cfg/graph:cycles",
        "//cfg/graph:test_graphs",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_test(
    name = "structurizer_test",
    size = "small",
    srcs = ["structurizer_test.cc"],
    deps = [
        ":check_tree",
        ":print_tree",
        ":structurizer",
        "//cfg/graph",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_test(
    name = "check_tree_test",
    size = "small",
    srcs = ["check_tree_test.cc"],
    deps = [
        ":check_tree",
        ":structurizer",
        "//cfg/graph",
        "//cfg/graph:test_graphs",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_test(
    name = "print_tree_test",
    size = "small",
    srcs = ["print_tree_test.cc"],
    deps = [
        ":print_tree",
        ":structurizer",
        "//cfg/graph",
        "@com_google_googletest//:gtest_main",
    ],
)
