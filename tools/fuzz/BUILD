load("@rules_cc//cc:defs.bzl", "cc_library")
load(":fuzzer.bzl", "fuzzer")

cc_library(
    name = "mutation_driver",
    testonly = True,
    srcs = ["mutation_driver.cc"],
    deps = ["//bitcode/load:input"],
)

fuzzer(
    name = "container",
    seeds = ["//testdata:containers"],
    deps = ["//bitcode/container"],
)
