load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

package(default_visibility = ["//:__subpackages__"])

cc_library(
    name = "emit",
    hdrs = ["emit.h"],
    deps = ["//cfg/ir"],
)

cc_library(
    name = "environment",
    srcs = ["environment.cc"],
    hdrs = ["environment.h"],
    deps = [
        "//cfg/analysis:gpu_target",
        "//cfg/analysis:kernels",
        "//cfg/analysis:openmp_abi",
        "//cfg/ir",
        "//cfg/ir:builder",
    ],
)

cc_library(
    name = "scaffolding",
    srcs = ["scaffolding.cc"],
    hdrs = ["scaffolding.h"],
    deps = [
        ":emit",
        ":environment",
        "//cfg:status_macros",
        "//cfg/analysis:gpu_target",
        "//cfg/analysis:kernels",
        "//cfg/analysis:openmp_abi",
        "//cfg/ir",
        "//cfg/ir:editor",
        "//passes:declare",
        "//passes/exits:merge_exits",
        "@com_google_absl//absl/status",
    ],
)

cc_library(
    name = "worker_loop",
    srcs = ["worker_loop.cc"],
    hdrs = ["worker_loop.h"],
    deps = [
        ":emit",
        ":environment",
        "//cfg:status_macros",
        "//cfg/analysis:divergence_sources",
        "//cfg/analysis:gpu_target",
        "//cfg/analysis:kernels",
        "//cfg/analysis:openmp_abi",
        "//cfg/ir",
        "//cfg/ir:editor",
        "//passes:declare",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_library(
    name = "kernel",
    srcs = ["kernel.cc"],
    hdrs = ["kernel.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":scaffolding",
        "//cfg:status_macros",
        "//cfg/analysis:calls",
        "//cfg/analysis:entry_points",
        "//cfg/analysis:gpu_target",
        "//cfg/analysis:kernels",
        "//cfg/analysis:openmp_abi",
        "//cfg/ir",
        "//passes:pass",
        "//passes:pass_info",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_library(
    name = "state_machine",
    srcs = ["state_machine.cc"],
    hdrs = ["state_machine.h"],
    deps = [
        ":worker_loop",
        "//cfg:status_macros",
        "//cfg/analysis:kernels",
        "//cfg/ir",
        "//passes:convergence_tokens",
        "//passes:pass",
        "//passes:pass_info",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_library(
    name = "test_device",
    testonly = True,
    srcs = ["test_device.cc"],
    hdrs = ["test_device.h"],
    linkopts = ["-pthread"],
    deps = [
        "//cfg/analysis:kernels",
        "//cfg/ir",
        "//cfg/testing:interpreter",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_test(
    name = "openmp_test",
    size = "small",
    srcs = ["openmp_test.cc"],
    data = ["//testdata:openmp"],
    deps = [
        ":kernel",
        ":test_device",
        "//bitcode/assembly:parser",
        "//bitcode/assembly:printer",
        "//bitcode/load",
        "//cfg/analysis:calls",
        "//cfg/analysis:kernels",
        "//passes:pipeline",
        "@com_google_absl//absl/strings",
        "@com_google_googletest//:gtest_main",
    ],
)
