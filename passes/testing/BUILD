load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

package(
    default_testonly = True,
    default_visibility = ["//:__subpackages__"],
)

cc_library(
    name = "pass_tester",
    srcs = ["pass_tester.cc"],
    hdrs = ["pass_tester.h"],
    deps = [
        "//bitcode/assembly:parser",
        "//bitcode/assembly:printer",
        "//cfg:status_macros",
        "//cfg/ir",
        "//cfg/testing:interpreter",
        "//passes:pipeline",
        "@com_google_absl//absl/status:statusor",
        "@com_google_googletest//:gtest",
    ],
)

cc_test(
    name = "pass_tester_test",
    size = "small",
    srcs = ["pass_tester_test.cc"],
    deps = [
        ":pass_tester",
        "//cfg/testing:random_program",
        "@com_google_googletest//:gtest_main",
    ],
)
