"""A fuzz target, both as a libFuzzer program and as an ordinary test."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")

def fuzzer(name, deps, seeds):
    """Declares NAME_fuzzer, which needs --config=fuzz, and NAME_mutation_test.

    Args:
      name: the source file is NAME_fuzzer.cc.
      deps: what that file needs.
      seeds: the files that the test truncates and mutates.
    """
    cc_library(
        name = name,
        srcs = [name + "_fuzzer.cc"],
        deps = deps + [":entry_point"],
        alwayslink = True,
    )
    cc_binary(
        name = name + "_fuzzer",
        linkopts = ["-fsanitize=fuzzer"],
        tags = ["manual"],
        deps = [name],
    )
    cc_test(
        name = name + "_mutation_test",
        size = "medium",
        args = ["$(rootpaths %s)" % seed for seed in seeds],
        data = seeds,
        deps = [name, ":mutation_driver"],
    )
