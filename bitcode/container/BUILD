load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

cc_library(
    name = "parts",
    srcs = [
        "archive.cc",
        "coff.cc",
        "elf.cc",
        "mach_o.cc",
        "parts.cc",
        "shader.cc",
        "wasm.cc",
    ],
    hdrs = [
        "fields.h",
        "parts.h",
    ],
    deps = [
        "//cfg:status_macros",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_library(
    name = "format",
    srcs = ["format.cc"],
    hdrs = ["format.h"],
    visibility = ["//bitcode/load:__pkg__"],
    deps = [":parts"],
)

cc_library(
    name = "container",
    srcs = [
        "container.cc",
        "stream_modules.cc",
        "stream_modules.h",
    ],
    hdrs = ["container.h"],
    visibility = ["//visibility:public"],
    deps = [
        ":format",
        ":parts",
        "//bitcode/stream:abbreviation",
        "//bitcode/stream:codes",
        "//bitcode/stream:cursor",
        "//cfg:status_context",
        "//cfg:status_macros",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_test(
    name = "container_test",
    size = "small",
    srcs = ["container_test.cc"],
    data = ["//testdata:containers"],
    deps = [
        ":container",
        "//bitcode/load:input",
        "@com_google_googletest//:gtest_main",
    ],
)
