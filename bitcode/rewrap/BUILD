load("//tools/build:library.bzl", "TOOLS", "cfgkit_library", "cfgkit_test")

package(default_visibility = TOOLS + ["//bitcode:__subpackages__"])

exports_files(
    ["rewrap_test.cc"],
    visibility = ["//tools/cli:__pkg__"],
)

# Knows no IR.
cfgkit_library(
    name = "layers",
    files = [
        "layers/*",
        "options.h",
    ],
    deps = [
        "//bitcode/compression",
        "//bitcode/container",
        "//bitcode/stream",
        "//cfg/support",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@libmd",
    ],
)

cfgkit_library(
    name = "rewrap",
    exclude = ["options.h"],
    public_headers = ["rewrap.h"],
    deps = [
        ":layers",
        "//bitcode/container",
        "//bitcode/load",
        "//bitcode/read",
        "//cfg/ir",
        "//cfg/support",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cfgkit_test(
    name = "rewrap_test",
    data = ["//testdata:containers"],
    deps = [
        ":rewrap",
        "//bitcode/compression",
        "//bitcode/container",
        "//bitcode/load",
        "//bitcode/write",
        "@com_google_absl//absl/strings",
        "@libmd",
    ],
)
