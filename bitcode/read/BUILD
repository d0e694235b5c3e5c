load("//tools/build:library.bzl", "TOOLS", "cfgkit_library", "cfgkit_test")

package(default_visibility = TOOLS + ["//bitcode:__subpackages__"])

cfgkit_library(
    name = "read",
    exclude = ["test_*"],
    public_headers = ["reader.h"],
    deps = [
        "//bitcode",
        "//bitcode/lto:summary",
        "//bitcode/stream",
        "//cfg/ir",
        "//cfg/ir:edit",
        "//cfg/ir:verify",
        "//cfg/support",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_library(
    name = "test_module",
    testonly = True,
    files = ["test_*"],
    deps = [
        ":read",
        "//bitcode/assembly:print",
        "//bitcode/stream",
        "//cfg/ir",
        "//cfg/ir:verify",
        "@com_google_absl//absl/status:statusor",
    ],
)

cfgkit_test(
    name = "read_test",
    data = ["//testdata:producers"],
    tags = ["threaded"],
    deps = [
        ":read",
        ":test_module",
        "//bitcode/assembly:print",
        "//bitcode/load",
        "//bitcode/stream",
        "//bitcode/write",
        "//cfg/ir",
        "//cfg/ir:verify",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)
