load("//tools/build:library.bzl", "TOOLS", "cfgkit_library", "cfgkit_test")

package(default_visibility = TOOLS + ["//bitcode:__subpackages__"])

cfgkit_library(
    name = "print",
    exclude = ["parser.*"],
    files = [
        "*",
        "print/*",
    ],
    public_headers = ["printer.h"],
    deps = [
        "//bitcode",
        "//cfg/ir",
        "//cfg/support",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/hash",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_library(
    name = "parse",
    files = [
        "parse/*",
        "parser.*",
    ],
    public_headers = ["parser.h"],
    deps = [
        ":print",
        "//bitcode",
        "//bitcode/lto:summary",
        "//cfg/ir",
        "//cfg/ir:edit",
        "//cfg/ir:verify",
        "//cfg/support",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/container:inlined_vector",
        "@com_google_absl//absl/functional:function_ref",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_test(
    name = "assembly_test",
    tags = ["threaded"],
    deps = [
        ":parse",
        ":print",
        "@com_google_absl//absl/strings",
    ],
)
