load("//tools/build:library.bzl", "EVERY_PACKAGE", "cfgkit_library", "cfgkit_test")

package(default_visibility = EVERY_PACKAGE)

cfgkit_library(
    name = "graph",
    public_headers = [
        "cycles.h",
        "depth_first.h",
        "dominators.h",
        "frontiers.h",
        "graph.h",
        "post_dominators.h",
        "regions.h",
    ],
)

cfgkit_test(
    name = "graph_test",
    deps = [
        ":graph",
        "//cfg/testing",
    ],
)
