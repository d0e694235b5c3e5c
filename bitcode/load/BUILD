load("@rules_cc//cc:defs.bzl", "cc_library")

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
