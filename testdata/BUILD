load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//:__subpackages__"])

filegroup(
    name = "containers",
    srcs = glob(["containers/*"]),
)

filegroup(
    name = "cases",
    srcs = glob(["cases/**"]),
)

filegroup(
    name = "sample",
    srcs = glob(["sample/*"]),
)

filegroup(
    name = "bitcode_seeds",
    srcs = glob(["fuzz/*.bc"]),
)

filegroup(
    name = "assembly_seeds",
    srcs = glob(["fuzz/*.ll"]),
)

filegroup(
    name = "openmp",
    srcs = glob(["openmp/*.bc"]),
)

filegroup(
    name = "language",
    srcs = glob(["language/*"]),
)

filegroup(
    name = "examples",
    srcs = glob(["examples/*"]),
)

cc_library(
    name = "integers",
    testonly = True,
    srcs = ["examples/integers.c"],
    hdrs = ["examples/integers.h"],
)

filegroup(
    name = "producers",
    srcs = glob([
        "producers/*.bc",
        "producers/*.ll",
    ]),
)

filegroup(
    name = "lto",
    srcs = glob(["lto/*"]),
)

filegroup(
    name = "lto_seeds",
    srcs = [
        "lto/profile.bc",
        "lto/thin_14.bc",
    ],
)

filegroup(
    name = "python",
    srcs = glob(["python/*"]),
)

filegroup(
    name = "verifier",
    srcs = glob(["verifier/*"]),
)
