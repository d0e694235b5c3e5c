load("@rules_cc//cc:defs.bzl", "cc_binary")

cc_binary(
    name = "benchmarks",
    testonly = True,
    srcs = [
        "benchmarks.cc",
        "workloads.cc",
        "workloads.h",
    ],
    deps = [
        "//bitcode/assembly:parser",
        "//bitcode/assembly:printer",
        "//bitcode/load",
        "//bitcode/load:input",
        "//bitcode/stream:cursor",
        "//bitcode/write:writer",
        "//cfg:status_macros",
        "//cfg/graph",
        "//cfg/graph:test_graphs",
        "//cfg/ir:verifier",
        "//cfg/testing:random_machine",
        "//cfg/testing:random_program",
        "//passes:pipeline",
        "@com_github_google_benchmark//:benchmark",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)
