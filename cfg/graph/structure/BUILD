load("//tools/build:library.bzl", "EVERY_PACKAGE", "cfgkit_library", "cfgkit_test")

package(default_visibility = EVERY_PACKAGE)

cfgkit_library(
    name = "structure",
    files = ["**"],
    public_headers = [
        "options.h",
        "print_tree.h",
        "structurizer.h",
        "target.h",
        "tree.h",
    ],
    deps = [
        "//cfg/graph",
        "//cfg/support",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_test(
    name = "structure_test",
    deps = [
        ":structure",
        "//cfg/graph",
        "//cfg/testing",
    ],
)
