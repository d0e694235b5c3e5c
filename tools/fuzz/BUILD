load("@rules_cc//cc:defs.bzl", "cc_library")
load(":fuzzer.bzl", "fuzzer")

cc_library(
    name = "entry_point",
    hdrs = ["entry_point.h"],
)

cc_library(
    name = "mutation_driver",
    testonly = True,
    srcs = ["mutation_driver.cc"],
    deps = [
        ":entry_point",
        "//bitcode/load",
    ],
)

fuzzer(
    name = "container",
    seeds = ["//testdata:containers"],
    deps = [
        "//bitcode/compression",
        "//bitcode/container",
        "//bitcode/rewrap:layers",
        "//bitcode/stream",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_library(
    name = "exercise",
    srcs = ["exercise.cc"],
    hdrs = ["exercise.h"],
    deps = [
        "//bitcode/assembly:print",
        "//bitcode/load",
        "//bitcode/lto:llvm_digests",
        "//bitcode/write",
        "//cfg/ir",
        "//cfg/ir:verify",
        "//cfg/support",
        "//passes",
        "//passes/convert",
        "//tools/job",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

fuzzer(
    name = "bitcode",
    seeds = [
        "//testdata:bitcode_seeds",
        "//testdata:lto_seeds",
    ],
    deps = [
        ":exercise",
        "//bitcode/load",
        "@com_google_absl//absl/status:statusor",
    ],
)

fuzzer(
    name = "assembly",
    seeds = ["//testdata:assembly_seeds"],
    deps = [
        ":exercise",
        "//bitcode/assembly:parse",
        "@com_google_absl//absl/status:statusor",
    ],
)
