load("//tools/build:library.bzl", "TOOLS", "cfgkit_library", "cfgkit_test")

package(default_visibility = TOOLS + ["//bitcode:__subpackages__"])

cfgkit_library(
    name = "write",
    public_headers = ["writer.h"],
    deps = [
        "//bitcode",
        "//bitcode/lto",
        "//bitcode/lto:summary",
        "//bitcode/stream",
        "//cfg/ir",
        "//cfg/support",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_test(
    name = "write_test",
    data = ["//testdata:language"],
    tags = ["threaded"],
    deps = [
        ":write",
        "//bitcode/assembly:parse",
        "//bitcode/assembly:print",
        "//bitcode/load",
        "//bitcode/stream",
        "//cfg/ir:edit",
        "//cfg/ir:verify",
        "@com_google_absl//absl/strings",
    ],
)
