load("//tools/build:library.bzl", "EVERY_PACKAGE", "cfgkit_library", "cfgkit_test")

package(default_visibility = EVERY_PACKAGE)

cfgkit_library(
    name = "analysis",
    files = ["**"],
    public_headers = [
        "calls.h",
        "convergence.h",
        "debug_info.h",
        "function_size.h",
        "gpu/call_survey.h",
        "gpu/target.h",
        "kernels.h",
        "module_outline.h",
        "program_calls.h",
        "uniformity.h",
    ],
    deps = [
        "//cfg/graph",
        "//cfg/ir",
        "//cfg/ir:edit",
        "//cfg/support",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_test(
    name = "analysis_test",
    data = ["//testdata:producers"],
    deps = [
        ":analysis",
        "//bitcode/assembly:parse_api",
        "//bitcode/load:load_api",
        "//cfg/graph",
        "//cfg/testing",
        "@com_google_absl//absl/strings",
    ],
)
