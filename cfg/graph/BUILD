load("//tools/build:library.bzl", "EVERY_PACKAGE", "cfgkit_library", "cfgkit_test")

package(default_visibility = EVERY_PACKAGE)

cfgkit_library(
    name = "graph",
    public_headers = [
        "cycles.h",
        "depth_first.h",
        "dominators.h",
        "frequency.h",
        "frontiers.h",
        "graph.h",
        "post_dominators.h",
        "regions.h",
    ],
    deps = [
        "//cfg/support",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_test(
    name = "graph_test",
    deps = [
        ":graph",
        "//cfg/testing",
    ],
)
