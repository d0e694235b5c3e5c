load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

package(default_visibility = ["//:__subpackages__"])

cc_library(
    name = "abbreviation",
    hdrs = ["abbreviation.h"],
    visibility = ["//visibility:public"],
)

cc_library(
    name = "bit_reader",
    hdrs = ["bit_reader.h"],
    deps = [":abbreviation"],
)

cc_library(
    name = "codes",
    srcs = ["codes.cc"],
    hdrs = ["codes.h"],
    visibility = ["//visibility:public"],
    deps = ["@com_google_absl//absl/strings"],
)

cc_library(
    name = "record",
    hdrs = ["record.h"],
    visibility = ["//visibility:public"],
)

cc_library(
    name = "record_decoder",
    srcs = ["record_decoder.cc"],
    hdrs = ["record_decoder.h"],
    deps = [
        ":abbreviation",
        ":bit_reader",
        ":record",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "record_kernels",
    srcs = [
        "record_kernels.cc",
        "vbr_words.h",
    ],
    hdrs = ["record_kernels.h"],
    deps = [
        ":abbreviation",
        ":bit_reader",
        ":record_decoder",
    ],
)

cc_library(
    name = "cursor",
    srcs = ["cursor.cc"],
    hdrs = ["cursor.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":abbreviation",
        ":bit_reader",
        ":codes",
        ":record",
        ":record_decoder",
        ":record_kernels",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "record_dump",
    srcs = ["record_dump.cc"],
    hdrs = ["record_dump.h"],
    visibility = ["//:__subpackages__"],
    deps = [
        ":abbreviation",
        ":codes",
        ":cursor",
        ":record",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)

cc_library(
    name = "stream_writer",
    srcs = ["stream_writer.cc"],
    hdrs = [
        "bit_writer.h",
        "stream_writer.h",
    ],
    deps = [":abbreviation"],
)

cc_test(
    name = "stream_writer_test",
    size = "small",
    srcs = ["stream_writer_test.cc"],
    deps = [
        ":cursor",
        ":stream_writer",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_test(
    name = "cursor_test",
    size = "small",
    srcs = ["cursor_test.cc"],
    deps = [
        ":abbreviation",
        ":codes",
        ":cursor",
        ":record_decoder",
        ":record_kernels",
        ":stream_writer",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
        "@com_google_googletest//:gtest_main",
    ],
)
