load("//tools/build:library.bzl", "TOOLS", "cfgkit_library", "cfgkit_test")

package(default_visibility = TOOLS + ["//bitcode:__subpackages__"])

cfgkit_library(
    name = "load",
    public_headers = [
        "input.h",
        "load.h",
    ],
    deps = [
        "//bitcode/assembly:parse",
        "//bitcode/container",
        "//bitcode/read",
        "//cfg/ir",
        "//cfg/support",
        "@com_google_absl//absl/cleanup",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_test(
    name = "load_test",
    data = ["//testdata:containers"],
    deps = [
        ":load",
        "//bitcode/compression",
        "//cfg/ir",
        "@com_google_absl//absl/status",
    ],
)
