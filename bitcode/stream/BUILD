load("//tools/build:library.bzl", "TOOLS", "cfgkit_library", "cfgkit_test")

package(default_visibility = TOOLS + ["//bitcode:__subpackages__"])

cfgkit_library(
    name = "stream",
    public_headers = [
        "abbreviation.h",
        "codes.h",
        "cursor.h",
        "record.h",
    ],
    deps = [
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)

cfgkit_test(
    name = "stream_test",
    deps = [
        ":stream",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
    ],
)
