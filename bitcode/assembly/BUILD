load("@rules_cc//cc:defs.bzl", "cc_library")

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
