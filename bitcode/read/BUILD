load("@rules_cc//cc:defs.bzl", "cc_library")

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
