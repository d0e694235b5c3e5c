load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

cc_library(
    name = "input",
    srcs = ["input.cc"],
    hdrs = ["input.h"],
    visibility = ["//visibility:public"],
    deps = [
        "@com_google_absl//absl/cleanup",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_library(
    name = "load",
    srcs = ["load.cc"],
    hdrs = ["load.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":input",
        "//bitcode/assembly:parser",
        "//bitcode/container",
        "//bitcode/container:format",
        "//bitcode/read:reader",
        "//cfg:status_context",
        "//cfg:status_macros",
        "//cfg/ir",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_test(
    name = "load_test",
    size = "small",
    srcs = ["load_test.cc"],
    data = ["//testdata:containers"],
    deps = [
        ":input",
        ":load",
        "//cfg/ir",
        "@com_google_absl//absl/status",
        "@com_google_googletest//:gtest_main",
    ],
)
