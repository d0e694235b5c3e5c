load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

package(default_visibility = ["//:__subpackages__"])

cc_library(
    name = "status_macros",
    hdrs = ["status_macros.h"],
    deps = ["@com_google_absl//absl/status"],
)

cc_library(
    name = "suggest",
    srcs = ["suggest.cc"],
    hdrs = ["suggest.h"],
)

cc_test(
    name = "suggest_test",
    size = "small",
    srcs = ["suggest_test.cc"],
    deps = [
        ":suggest",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_library(
    name = "version",
    hdrs = ["version.h"],
    visibility = ["//visibility:public"],
)

cc_library(
    name = "status_context",
    hdrs = ["status_context.h"],
    deps = ["@com_google_absl//absl/status"],
)
