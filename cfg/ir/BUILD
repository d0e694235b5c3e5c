load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

package(default_visibility = ["//:__subpackages__"])

cc_library(
    name = "ir",
    srcs = [
        "attribute_schema.cc",
        "attributes.cc",
        "body.cc",
        "body_loader.cc",
        "constants.cc",
        "dialect.cc",
        "globals.cc",
        "ir_view.cc",
        "metadata.cc",
        "module.cc",
        "opcodes.cc",
        "types.cc",
    ],
    hdrs = [
        "arena.h",
        "attribute_schema.h",
        "attributes.h",
        "body.h",
        "body_loader.h",
        "constants.h",
        "dialect.h",
        "flow_graph.h",
        "globals.h",
        "ids.h",
        "inst.h",
        "inst_views.h",
        "ir_view.h",
        "metadata.h",
        "module.h",
        "opcodes.h",
        "storage.h",
        "types.h",
    ],
    visibility = ["//visibility:public"],
    deps = [
        ":parallel",
        "//cfg/graph",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/hash",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/types:span",
    ],
)

cc_library(
    name = "parallel",
    srcs = ["parallel.cc"],
    hdrs = ["parallel.h"],
    linkopts = ["-pthread"],
    deps = ["@com_google_absl//absl/status"],
)

cc_library(
    name = "edge_linker",
    srcs = ["edge_linker.cc"],
    hdrs = ["edge_linker.h"],
    deps = [":ir"],
)

cc_library(
    name = "metadata_schema",
    srcs = ["metadata_schema.cc"],
    hdrs = ["metadata_schema.h"],
    visibility = ["//visibility:public"],
    deps = [":ir"],
)

cc_library(
    name = "verifier",
    srcs = glob([
        "verify/*.cc",
        "verify/*.h",
    ]),
    hdrs = ["verifier.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":ir",
        ":parallel",
        "//cfg/graph",
        "//cfg/graph:dominators",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "local_names",
    srcs = ["local_names.cc"],
    hdrs = ["local_names.h"],
    visibility = ["//visibility:public"],
    deps = [":ir"],
)

cc_test(
    name = "body_test",
    size = "small",
    srcs = ["body_test.cc"],
    deps = [
        ":edge_linker",
        ":ir",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_test(
    name = "types_test",
    size = "small",
    srcs = ["types_test.cc"],
    deps = [
        ":ir",
        ":parallel",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_test(
    name = "parallel_test",
    size = "small",
    srcs = ["parallel_test.cc"],
    deps = [
        ":parallel",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_test(
    name = "verifier_test",
    size = "small",
    srcs = ["verifier_test.cc"],
    deps = [
        ":verifier",
        "//bitcode/assembly:parser",
        "@com_google_googletest//:gtest_main",
    ],
)
