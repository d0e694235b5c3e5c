load("@rules_cc//cc:defs.bzl", "cc_binary")

cc_binary(
    name = "cfgtool",
    visibility = ["//visibility:public"],
    deps = ["//tools/cli:main"],
)
