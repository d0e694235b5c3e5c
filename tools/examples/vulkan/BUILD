load("//tools/build:library.bzl", "cfgkit_test")

# Needs Vulkan and Mesa's software driver, so it runs only when named.
cfgkit_test(
    name = "vulkan_test",
    size = "medium",
    data = [
        "//testdata:examples",
        "//tools/examples:spirv_backend",
    ],
    files = [
        "*.cc",
        "*.h",
    ],
    linkopts = ["-lvulkan"],
    tags = ["manual"],
    deps = [
        "//bitcode/assembly:parse_api",
        "//cfg/testing",
        "@com_google_absl//absl/strings",
    ],
)
