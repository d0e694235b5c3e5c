load("//tools/build:library.bzl", "EVERY_PACKAGE", "cfgkit_library", "cfgkit_test")

package(default_visibility = EVERY_PACKAGE)

cfgkit_library(
    name = "testing",
    testonly = True,
    deps = [
        "//bitcode/assembly:parse_api",
        "//bitcode/assembly:print_api",
        "//cfg/ir",
        "//cfg/support",
        "//cfg/testing",
        "//passes",
        "@com_google_absl//absl/status:statusor",
        "@com_google_googletest//:gtest",
    ],
)

cfgkit_test(
    name = "testing_test",
    deps = [
        ":testing",
        "//cfg/testing",
    ],
)
