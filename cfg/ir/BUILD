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
        "slab.cc",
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
        "slab.h",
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
    name = "body_filler",
    srcs = ["body_filler.cc"],
    hdrs = ["body_filler.h"],
    deps = [":ir"],
)

cc_library(
    name = "edge_linker",
    srcs = ["edge_linker.cc"],
    hdrs = ["edge_linker.h"],
    deps = [":ir"],
)

cc_library(
    name = "inst_features",
    srcs = ["inst_features.cc"],
    hdrs = ["inst_features.h"],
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
        ":inst_features",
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

cc_library(
    name = "use_index",
    srcs = ["use_index.cc"],
    hdrs = ["use_index.h"],
    visibility = ["//visibility:public"],
    deps = [":ir"],
)

cc_library(
    name = "use_tracker",
    srcs = ["use_tracker.cc"],
    hdrs = ["use_tracker.h"],
    visibility = ["//visibility:private"],
    deps = [
        ":ir",
        ":use_index",
        "@com_google_absl//absl/container:flat_hash_map",
    ],
)

cc_library(
    name = "branch_weights",
    srcs = ["branch_weights.cc"],
    hdrs = ["branch_weights.h"],
    deps = [":ir"],
)

cc_library(
    name = "builder",
    srcs = ["builder.cc"],
    hdrs = ["builder.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":ir",
        ":use_tracker",
        "@com_google_absl//absl/container:inlined_vector",
    ],
)

cc_library(
    name = "editor",
    srcs = [
        "editor.cc",
        "editor_edges.cc",
    ],
    hdrs = ["editor.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":branch_weights",
        ":builder",
        ":ir",
        ":use_index",
        ":use_tracker",
        "//cfg/graph:depth_first",
    ],
)

cc_library(
    name = "phi_placer",
    srcs = ["phi_placer.cc"],
    hdrs = ["phi_placer.h"],
    deps = [
        ":builder",
        ":ir",
        "//cfg/graph",
        "//cfg/graph:dominators",
    ],
)

cc_library(
    name = "ssa_repair",
    srcs = ["ssa_repair.cc"],
    hdrs = ["ssa_repair.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":editor",
        ":ir",
        ":phi_placer",
        ":use_index",
        "//cfg/graph",
        "//cfg/graph:dominators",
        "@com_google_absl//absl/status",
    ],
)

cc_library(
    name = "block_cloner",
    srcs = ["block_cloner.cc"],
    hdrs = ["block_cloner.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":editor",
        ":ir",
        ":ssa_repair",
    ],
)

cc_library(
    name = "data_layout",
    srcs = ["data_layout.cc"],
    hdrs = ["data_layout.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":ir",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_test(
    name = "data_layout_test",
    size = "small",
    srcs = ["data_layout_test.cc"],
    deps = [
        ":data_layout",
        "//bitcode/assembly:parser",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_library(
    name = "source_location",
    srcs = ["source_location.cc"],
    hdrs = ["source_location.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":ir",
        ":metadata_schema",
    ],
)

cc_test(
    name = "source_location_test",
    size = "small",
    srcs = ["source_location_test.cc"],
    deps = [
        ":source_location",
        "//bitcode/assembly:parser",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_test(
    name = "editor_test",
    size = "small",
    srcs = ["editor_test.cc"],
    deps = [
        ":block_cloner",
        ":branch_weights",
        ":editor",
        ":ssa_repair",
        ":use_index",
        "//cfg/analysis:convergence",
        "//cfg/testing:random_program",
        "//passes/testing:pass_tester",
        "@com_google_googletest//:gtest_main",
    ],
)

cc_test(
    name = "builder_test",
    size = "small",
    srcs = ["builder_test.cc"],
    deps = [
        ":builder",
        ":verifier",
        "//bitcode/assembly:printer",
        "//bitcode/load",
        "//bitcode/write:writer",
        "@com_google_googletest//:gtest_main",
    ],
)
