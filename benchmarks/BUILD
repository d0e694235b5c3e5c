load("@rules_cc//cc:defs.bzl", "cc_binary")

cc_binary(
    name = "benchmarks",
    testonly = True,
    srcs = [
        "benchmarks.cc",
        "growth_shapes.cc",
        "growth_shapes.h",
        "workloads.cc",
        "workloads.h",
    ],
    deps = [
        "//bitcode/assembly:parse",
        "//bitcode/assembly:print",
        "//bitcode/load",
        "//bitcode/stream",
        "//bitcode/write",
        "//cfg/graph",
        "//cfg/ir",
        "//cfg/ir:verify",
        "//cfg/support",
        "//cfg/testing",
        "//passes",
        "//tools/job",
        "@com_github_google_benchmark//:benchmark",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)
