load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

package(default_visibility = ["//:__subpackages__"])

cc_library(
    name = "lane_behavior",
    hdrs = ["lane_behavior.h"],
    visibility = ["//visibility:public"],
)

cc_library(
    name = "gpu_target",
    srcs = ["gpu_target.cc"],
    hdrs = ["gpu_target.h"],
    visibility = ["//visibility:public"],
    deps = ["//cfg/ir"],
)

cc_library(
    name = "dxil_operations",
    srcs = ["dxil_operations.cc"],
    hdrs = ["dxil_operations.h"],
    deps = [
        ":lane_behavior",
        "//cfg/ir",
    ],
)

cc_library(
    name = "intrinsic_lanes",
    srcs = ["intrinsic_lanes.cc"],
    hdrs = ["intrinsic_lanes.h"],
    deps = [
        ":gpu_target",
        ":lane_behavior",
    ],
)

cc_library(
    name = "convergence",
    srcs = ["convergence.cc"],
    hdrs = ["convergence.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":addresses",
        ":dxil_operations",
        ":gpu_target",
        "//cfg/ir",
    ],
)

cc_library(
    name = "divergence_sources",
    srcs = ["divergence_sources.cc"],
    hdrs = ["divergence_sources.h"],
    deps = [
        ":addresses",
        ":dxil_operations",
        ":entry_points",
        ":gpu_target",
        ":intrinsic_lanes",
        ":lane_behavior",
        "//cfg/ir",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "uniformity",
    srcs = ["uniformity.cc"],
    hdrs = ["uniformity.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":divergence_sources",
        ":gpu_target",
        ":lane_behavior",
        "//cfg/graph",
        "//cfg/graph:control_divergence",
        "//cfg/graph:cycles",
        "//cfg/ir",
    ],
)

cc_library(
    name = "addresses",
    srcs = ["addresses.cc"],
    hdrs = ["addresses.h"],
    deps = ["//cfg/ir"],
)

cc_library(
    name = "entry_points",
    srcs = ["entry_points.cc"],
    hdrs = ["entry_points.h"],
    deps = [
        ":gpu_target",
        "//cfg/ir",
    ],
)

cc_library(
    name = "calls",
    srcs = ["calls.cc"],
    hdrs = ["calls.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":addresses",
        "//cfg:status_macros",
        "//cfg/graph",
        "//cfg/graph:cycles",
        "//cfg/ir",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_library(
    name = "openmp_abi",
    hdrs = ["openmp_abi.h"],
)

cc_library(
    name = "kernels",
    srcs = [
        "kernels.cc",
        "parallel_regions.cc",
        "parallel_regions.h",
    ],
    hdrs = ["kernels.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":addresses",
        ":openmp_abi",
        "//cfg:status_macros",
        "//cfg/ir",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_test(
    name = "uniformity_test",
    size = "small",
    srcs = ["uniformity_test.cc"],
    deps = [
        ":uniformity",
        "//bitcode/assembly:parser",
        "//cfg/graph:dominators",
        "//cfg/graph:test_graphs",
        "//cfg/testing:lock_step",
        "//cfg/testing:random_program",
        "@com_google_absl//absl/strings",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_test(
    name = "convergence_test",
    size = "small",
    srcs = ["convergence_test.cc"],
    deps = [
        ":convergence",
        "//bitcode/assembly:parser",
        "@com_google_absl//absl/strings",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_library(
    name = "evaluator",
    srcs = [
        "evaluator.cc",
        "known_value.cc",
    ],
    hdrs = [
        "evaluator.h",
        "known_value.h",
    ],
    deps = [
        "//cfg/ir",
        "@com_google_absl//absl/container:flat_hash_map",
    ],
)

cc_library(
    name = "aliasing",
    srcs = [
        "alias_metadata.cc",
        "aliasing.cc",
    ],
    hdrs = [
        "alias_metadata.h",
        "aliasing.h",
    ],
    deps = [
        ":convergence",
        "//cfg/ir",
        "//cfg/ir:data_layout",
        "//cfg/ir:use_index",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/container:inlined_vector",
    ],
)

cc_test(
    name = "known_value_test",
    size = "small",
    srcs = ["known_value_test.cc"],
    deps = [
        ":evaluator",
        "//cfg/testing:interpreter",
        "@com_google_googletest//:gtest_main",
    ],
)
