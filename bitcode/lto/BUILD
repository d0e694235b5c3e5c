load("//tools/build:library.bzl", "TOOLS", "cfgkit_library", "cfgkit_test")

package(default_visibility = TOOLS + ["//bitcode:__subpackages__"])

# What reading keeps.
cfgkit_library(
    name = "summary",
    files = [
        "digests.h",
        "summary.h",
    ],
    public_headers = ["digests.h"],
    deps = ["//bitcode/stream"],
)

cfgkit_library(
    name = "lto",
    exclude = [
        "digests.h",
        "llvm_digests.*",
        "summary.h",
    ],
    deps = [
        ":summary",
        "//bitcode/stream",
        "//cfg/ir",
        "@com_google_absl//absl/container:flat_hash_map",
        "@com_google_absl//absl/container:flat_hash_set",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_library(
    name = "llvm_digests",
    files = ["llvm_digests.*"],
    public_headers = ["llvm_digests.h"],
    deps = [
        ":summary",
        "@libmd",
    ],
)

cfgkit_test(
    name = "lto_test",
    data = ["//testdata:lto"],
    tags = ["threaded"],
    deps = [
        ":llvm_digests",
        ":lto",
        "//bitcode/assembly:parse",
        "//bitcode/load",
        "//bitcode/stream",
        "//bitcode/write",
        "//cfg/ir:edit",
        "@com_google_absl//absl/strings",
    ],
)
