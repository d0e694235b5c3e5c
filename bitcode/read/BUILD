load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

cc_library(
    name = "reader",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = [
            "reader.h",
            "*_test.cc",
            "test_*",
        ],
    ),
    hdrs = ["reader.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//bitcode:record_layouts",
        "//bitcode/stream:abbreviation",
        "//bitcode/stream:bit_reader",
        "//bitcode/stream:codes",
        "//bitcode/stream:cursor",
        "//cfg:status_macros",
        "//cfg/ir",
        "//cfg/ir:body_filler",
        "//cfg/ir:edge_linker",
        "//cfg/ir:inst_features",
        "//cfg/ir:metadata_schema",
        "//cfg/ir:parallel",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_test(
    name = "reader_test",
    size = "small",
    srcs = [
        "producers_test.cc",
        "reader_test.cc",
        "test_module.cc",
        "test_module.h",
    ],
    data = ["//testdata:producers"],
    deps = [
        ":reader",
        "//bitcode/assembly:printer",
        "//bitcode/load",
        "//bitcode/stream:codes",
        "//bitcode/stream:stream_writer",
        "//bitcode/write:writer",
        "//cfg/ir",
        "//cfg/ir:verifier",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_googletest//:gtest_main",
    ],
)
