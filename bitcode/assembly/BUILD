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
