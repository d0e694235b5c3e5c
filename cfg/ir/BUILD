load("//tools/build:library.bzl", "EVERY_PACKAGE", "cfgkit_library", "cfgkit_test")

package(default_visibility = EVERY_PACKAGE)

cfgkit_library(
    name = "ir",
    exclude = [
        "block_cloner.h",
        "builder.h",
        "editor.h",
        "ssa_repair.h",
        "verifier.h",
    ],
    files = [
        "*",
        "schema/*",
    ],
    public_headers = [
        "attributes.h",
        "body.h",
        "body_loader.h",
        "call_facts.h",
        "constants.h",
        "data_layout.h",
        "dialect.h",
        "flow_graph.h",
        "globals.h",
        "ids.h",
        "inst.h",
        "inst_views.h",
        "ir_view.h",
        "local_names.h",
        "metadata.h",
        "metadata_fields.h",
        "module.h",
        "opcodes.h",
        "phi_rules.h",
        "schema/atomics.h",
        "schema/attributes.h",
        "schema/effects.h",
        "schema/gpu_target.h",
        "schema/intrinsics.h",
        "schema/lane_behavior.h",
        "schema/metadata.h",
        "schema/types.h",
        "schema/opcodes.h",
        "source_location.h",
        "types.h",
        "use_index.h",
    ],
    deps = [
        "//cfg/graph",
        "//cfg/support",
        "@com_google_absl//absl/hash",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_library(
    name = "edit",
    files = [
        "block_cloner.h",
        "builder.h",
        "edit/*",
        "editor.h",
        "ssa_repair.h",
    ],
    public_headers = [
        "block_cloner.h",
        "builder.h",
        "editor.h",
        "ssa_repair.h",
    ],
    deps = [
        ":ir",
        "//cfg/graph",
        "//cfg/support",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_library(
    name = "verify",
    files = [
        "verifier.h",
        "verify/*",
    ],
    public_headers = ["verifier.h"],
    deps = [
        ":ir",
        "//cfg/graph",
        "//cfg/support",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_test(
    name = "ir_test",
    files = [
        "*_test.cc",
        "edit/*_test.cc",
        "schema/*_test.cc",
    ],
    tags = ["threaded"],
    deps = [
        ":edit",
        ":ir",
        ":verify",
        "//bitcode/assembly:parse_api",
        "//bitcode/assembly:print_api",
        "//bitcode/load:load_api",
        "//bitcode/write:write_api",
        "//cfg/analysis",
        "//cfg/support",
        "//passes/testing",
    ],
)

cfgkit_test(
    name = "verify_test",
    data = [
        "//testdata:language",
        "//testdata:producers",
        "//testdata:verifier",
    ],
    files = ["verify/*_test.cc"],
    deps = [
        ":ir",
        ":verify",
        "//bitcode/assembly:parse_api",
        "//cfg/graph",
        "//cfg/testing",
        "//passes/testing",
        "@com_google_absl//absl/strings",
    ],
)
