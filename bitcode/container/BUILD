load("//tools/build:library.bzl", "TOOLS", "cfgkit_library", "cfgkit_test")

package(default_visibility = TOOLS + ["//bitcode:__subpackages__"])

cfgkit_library(
    name = "container",
    public_headers = ["container.h"],
    deps = [
        "//bitcode/stream",
        "//cfg/support",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_test(
    name = "container_test",
    data = ["//testdata:containers"],
    deps = [
        ":container",
        "//bitcode/compression",
        "//bitcode/load",
    ],
)
