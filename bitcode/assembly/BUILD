load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

package(default_visibility = ["//bitcode/assembly:__subpackages__"])

cc_library(
    name = "attribute_syntax",
    hdrs = ["attribute_syntax.h"],
    deps = ["//cfg/ir"],
)

cc_library(
    name = "debug_keywords",
    srcs = ["debug_keywords.cc"],
    hdrs = ["debug_keywords.h"],
    deps = [
        "//cfg/ir",
        "//cfg/ir:metadata_schema",
    ],
)

cc_library(
    name = "printer",
    srcs = ["printer.cc"],
    hdrs = ["printer.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//bitcode:ordered_output",
        "//bitcode/assembly/print",
        "//cfg:status_macros",
        "//cfg/ir",
        "//cfg/ir:parallel",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_library(
    name = "parser",
    srcs = ["parser.cc"] + glob(
        [
            "parse/*.cc",
            "parse/*.h",
        ],
        exclude = ["parse/*_test.cc"],
    ),
    hdrs = ["parser.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":attribute_syntax",
        ":debug_keywords",
        ":printer",
        "//bitcode:record_layouts",
        "//cfg:status_context",
        "//cfg:status_macros",
        "//cfg:suggest",
        "//cfg/ir",
        "//cfg/ir:data_layout",
        "//cfg/ir:edge_linker",
        "//cfg/ir:metadata_schema",
        "//cfg/ir:verifier",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_test(
    name = "parser_test",
    size = "small",
    srcs = ["parser_test.cc"],
    deps = [
        ":parser",
        ":printer",
        "@com_google_absl//absl/strings",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_test(
    name = "printer_test",
    size = "small",
    srcs = ["printer_test.cc"],
    deps = [
        ":parser",
        ":printer",
        "@com_google_absl//absl/strings",
        "@com_google_googletest//:gtest_main",
    ],
)
