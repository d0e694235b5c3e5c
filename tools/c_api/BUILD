load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

cc_library(
    name = "c_api",
    srcs = [
        "blocks.cc",
        "handles.h",
        "module.cc",
        "tree.cc",
        "types.cc",
        "values.cc",
    ],
    hdrs = ["cfgkit.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//bitcode/assembly:printer",
        "//bitcode/load",
        "//bitcode/write:writer",
        "//cfg:status_context",
        "//cfg:version",
        "//cfg/graph/structure:print_tree",
        "//cfg/graph/structure:structurizer",
        "//cfg/ir",
        "//cfg/ir:data_layout",
        "//cfg/ir:source_location",
        "//cfg/ir:verifier",
        "//passes:pipeline",
        "//passes/structurize:function_tree",
        "@com_google_absl//absl/status",
    ],
)

cc_test(
    name = "c_api_test",
    size = "small",
    srcs = ["c_api_test.cc"],
    data = ["//testdata:containers"],
    deps = [
        ":c_api",
        "//bitcode/load:input",
        "//cfg/testing:random_program",
        "@com_google_googletest//:gtest_main",
    ],
)
