load("//tools/build:library.bzl", "EVERY_PACKAGE", "cfgkit_library", "cfgkit_test")

package(default_visibility = EVERY_PACKAGE)

cfgkit_library(
    name = "testing",
    testonly = True,
    deps = [
        "//cfg/analysis",
        "//cfg/graph",
        "//cfg/ir",
        "@com_google_absl//absl/strings",
    ],
)

cfgkit_test(
    name = "testing_test",
    deps = [
        ":testing",
        "//bitcode/assembly:parse_api",
        "//cfg/ir:verify",
    ],
)
