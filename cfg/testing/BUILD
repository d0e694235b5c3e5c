load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//tools/build:library.bzl", "EVERY_PACKAGE", "cfgkit_library", "cfgkit_test")

package(default_visibility = EVERY_PACKAGE)

cfgkit_library(
    name = "testing",
    testonly = True,
    exclude = ["generate.cc"],
    deps = [
        "//cfg/analysis",
        "//cfg/graph",
        "//cfg/graph/structure",
        "//cfg/ir",
        "@com_google_absl//absl/strings",
    ],
)

cc_binary(
    name = "generate",
    testonly = True,
    srcs = ["generate.cc"],
    deps = [":testing"],
)

cfgkit_test(
    name = "testing_test",
    deps = [
        ":testing",
        "//bitcode/assembly:parse_api",
        "//cfg/graph/structure",
        "//cfg/ir:verify",
        "@com_google_absl//absl/strings",
    ],
)
