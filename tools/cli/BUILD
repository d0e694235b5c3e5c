load("@rules_cc//cc:defs.bzl", "cc_library")
load("@rules_shell//shell:sh_test.bzl", "sh_test")

cc_library(
    name = "flags",
    hdrs = ["flags.h"],
)

cc_library(
    name = "commands",
    hdrs = ["commands.h"],
    deps = [
        ":flags",
        "@com_google_absl//absl/status",
    ],
)

cc_library(
    name = "exit_status",
    srcs = ["exit_status.cc"],
    hdrs = ["exit_status.h"],
    deps = ["@com_google_absl//absl/status"],
)

cc_library(
    name = "console",
    srcs = ["console.cc"],
    hdrs = ["console.h"],
    linkopts = ["-pthread"],
    deps = [
        ":exit_status",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)

cc_library(
    name = "output",
    srcs = ["output.cc"],
    hdrs = ["output.h"],
    deps = [
        ":console",
        ":exit_status",
        ":flags",
        "//cfg:status_macros",
        "@com_google_absl//absl/status",
    ],
)

cc_library(
    name = "json_writer",
    srcs = ["json_writer.cc"],
    hdrs = ["json_writer.h"],
    visibility = ["//tools/cli:__subpackages__"],
    deps = ["@rapidjson"],
)

cc_library(
    name = "selection",
    srcs = ["selection.cc"],
    hdrs = ["selection.h"],
    deps = [
        ":flags",
        "//bitcode/assembly:printer",
        "//cfg:status_macros",
        "//cfg:suggest",
        "//cfg/ir",
        "//cfg/ir:local_names",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_library(
    name = "heap",
    srcs = ["heap.cc"],
    hdrs = ["heap.h"],
)

cc_library(
    name = "inputs",
    srcs = ["inputs.cc"],
    hdrs = ["inputs.h"],
    deps = [
        ":console",
        ":exit_status",
        ":flags",
        ":heap",
        ":selection",
        "//bitcode/load",
        "//bitcode/load:input",
        "//cfg:status_context",
        "//cfg:status_macros",
        "//cfg/ir",
        "//cfg/ir:verifier",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "transform",
    srcs = ["transform.cc"],
    hdrs = ["transform.h"],
    deps = [
        ":console",
        ":exit_status",
        ":flags",
        ":json_writer",
        ":output",
        ":selection",
        "//bitcode/assembly:printer",
        "//bitcode/write:writer",
        "//cfg:status_macros",
        "//cfg/ir",
        "//cfg/ir:local_names",
        "//passes:pipeline",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "dump_command",
    srcs = ["dump_command.cc"],
    deps = [
        ":commands",
        ":exit_status",
        ":inputs",
        ":output",
        ":selection",
        "//bitcode/load",
        "//bitcode/stream:cursor",
        "//bitcode/stream:record_dump",
        "//cfg:status_context",
        "//cfg:status_macros",
        "@com_google_absl//absl/status",
    ],
)

cc_library(
    name = "info_command",
    srcs = ["info_command.cc"],
    deps = [
        ":commands",
        ":inputs",
        ":json_writer",
        ":output",
        "//cfg:status_macros",
        "//cfg/ir",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
        "@com_google_absl//absl/strings:str_format",
    ],
)

cc_library(
    name = "opt_command",
    srcs = ["opt_command.cc"],
    deps = [
        ":commands",
        ":inputs",
        ":output",
        ":transform",
        "//cfg:status_macros",
        "//passes:pipeline",
        "@com_google_absl//absl/status",
    ],
)

cc_library(
    name = "passes_command",
    srcs = ["passes_command.cc"],
    deps = [
        ":commands",
        ":json_writer",
        ":output",
        "//passes:pass_info",
        "//passes:pass_table",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/strings:str_format",
    ],
)

cc_library(
    name = "structurize_command",
    srcs = ["structurize_command.cc"],
    deps = [
        ":commands",
        ":exit_status",
        ":flags",
        ":inputs",
        ":json_writer",
        ":output",
        ":selection",
        ":transform",
        "//cfg:status_context",
        "//cfg:status_macros",
        "//cfg/graph/structure:check_tree",
        "//cfg/graph/structure:print_tree",
        "//cfg/ir",
        "//cfg/ir:local_names",
        "//passes:pipeline",
        "//passes/structurize",
        "//passes/structurize:function_tree",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

cc_library(
    name = "verify_command",
    srcs = ["verify_command.cc"],
    deps = [
        ":commands",
        ":inputs",
        ":json_writer",
        ":output",
        "@com_google_absl//absl/status",
    ],
)

cc_library(
    name = "command_line",
    srcs = ["command_line.cc"],
    hdrs = ["command_line.h"],
    copts = [
        "-fexceptions",
        "-frtti",
        "-Os",
    ],
    deps = [
        ":analyze_command",
        ":commands",
        ":dump_command",
        ":exit_status",
        ":flags",
        ":info_command",
        ":opt_command",
        ":passes_command",
        ":structurize_command",
        ":verify_command",
        ":view_command",
        "//bitcode/container",
        "//cfg:suggest",
        "//cfg:version",
        "@cli11",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_library(
    name = "main",
    srcs = ["main.cc"],
    visibility = ["//tools:__pkg__"],
    deps = [
        ":command_line",
        ":console",
        ":flags",
        ":output",
        "@com_google_absl//absl/status:statusor",
    ],
)

sh_test(
    name = "file_test",
    size = "small",
    srcs = ["file_test.sh"],
    data = [
        "//testdata:cases",
        "//tools:cfgtool",
    ],
)

sh_test(
    name = "cli_test",
    size = "small",
    srcs = ["cli_test.sh"],
    data = [
        "//testdata:containers",
        "//testdata:sample",
        "//tools:cfgtool",
    ],
)

sh_test(
    name = "docs_test",
    size = "small",
    srcs = ["docs_test.sh"],
    data = [
        "//:manual",
        "//passes:own_pass_test.cc",
        "//testdata:cases",
        "//testdata:containers",
        "//testdata:sample",
        "//tools:cfgtool",
        "//tools/examples:sources",
    ],
)

cc_library(
    name = "analyze_command",
    srcs = ["analyze_command.cc"],
    deps = [
        ":commands",
        ":exit_status",
        ":inputs",
        ":output",
        ":selection",
        "//cfg:status_macros",
        "//cfg:suggest",
        "//cfg/analysis:calls",
        "//cfg/analysis:gpu_target",
        "//cfg/analysis:kernels",
        "//cfg/ir",
        "//cfg/ir:local_names",
        "//tools/cli/analyze:report",
        "//tools/cli/analyze:sections",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
    ],
)

cc_library(
    name = "view_command",
    srcs = ["view_command.cc"],
    deps = [
        ":commands",
        ":exit_status",
        ":inputs",
        ":output",
        ":selection",
        ":transform",
        "//cfg:status_macros",
        "//cfg/ir",
        "//cfg/ir:local_names",
        "//cfg/ir:parallel",
        "//passes/structurize:function_tree",
        "//tools/view",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)
