load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//bitcode:__subpackages__"])

cc_library(
    name = "ordered_output",
    srcs = ["ordered_output.cc"],
    hdrs = ["ordered_output.h"],
    deps = ["@com_google_absl//absl/status"],
)

cc_library(
    name = "record_layouts",
    hdrs = ["record_layouts.h"],
    deps = [
        "//bitcode/stream:codes",
        "//cfg/ir",
    ],
)
