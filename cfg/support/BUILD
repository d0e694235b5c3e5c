load("//tools/build:library.bzl", "EVERY_PACKAGE", "cfgkit_library", "cfgkit_test")

package(default_visibility = EVERY_PACKAGE)

cfgkit_library(
    name = "support",
    linkopts = ["-pthread"],
    public_headers = ["version.h"],
    deps = ["@com_google_absl//absl/status"],
)

cfgkit_test(
    name = "support_test",
    tags = ["threaded"],
    deps = [":support"],
)
