load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

cc_library(
    name = "writer",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = [
            "writer.h",
            "*_test.cc",
        ],
    ),
    hdrs = ["writer.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//bitcode:ordered_output",
        "//bitcode:record_layouts",
        "//bitcode/stream:abbreviation",
        "//bitcode/stream:codes",
        "//bitcode/stream:stream_writer",
        "//cfg:status_macros",
        "//cfg/ir",
        "//cfg/ir:data_layout",
        "//cfg/ir:local_names",
        "//cfg/ir:metadata_schema",
        "//cfg/ir:parallel",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_test(
    name = "writer_test",
    size = "small",
    srcs = ["writer_test.cc"],
    data = ["//testdata:language"],
    deps = [
        ":writer",
        "//bitcode/assembly:parser",
        "//bitcode/assembly:printer",
        "//bitcode/load",
        "//bitcode/stream:codes",
        "//bitcode/stream:cursor",
        "//cfg/ir:editor",
        "//cfg/ir:verifier",
        "@com_google_absl//absl/strings",
        "@com_google_googletest//:gtest_main",
    ],
)
