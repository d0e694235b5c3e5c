load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//bitcode/assembly:__pkg__"])

cc_library(
    name = "print",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//bitcode:record_layouts",
        "//bitcode/assembly:attribute_syntax",
        "//bitcode/assembly:debug_keywords",
        "//cfg/ir",
        "//cfg/ir:local_names",
        "//cfg/ir:metadata_schema",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/hash",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
    ],
)
