load("@rules_cc//cc:defs.bzl", "cc_library")
load("@rules_shell//shell:sh_test.bzl", "sh_test")

genrule(
    name = "page_assets",
    srcs = [
        "page.css",
        "page.html",
        "page.js",
    ],
    outs = ["page_assets.cc"],
    cmd = """
embed() { printf 'const char %s[] = R"asset(%s)asset";\\n' "$$1" "$$(cat "$$2")"; }
{
  echo '#include "tools/view/page_assets.h"'
  embed cfgkit::view::kPageCss $(location page.css)
  embed cfgkit::view::kPageHtml $(location page.html)
  embed cfgkit::view::kPageJs $(location page.js)
} >$@
""",
)

cc_library(
    name = "view",
    srcs = [
        "dot.cc",
        "graphviz.cc",
        "graphviz.h",
        "page.cc",
        "page_assets.cc",
        "page_assets.h",
        "picture.cc",
    ],
    hdrs = [
        "dot.h",
        "page.h",
        "picture.h",
    ],
    visibility = ["//tools/cli:__pkg__"],
    deps = [
        "//bitcode/assembly:printer",
        "//bitcode/load:input",
        "//cfg:status_macros",
        "//cfg/analysis:gpu_target",
        "//cfg/analysis:uniformity",
        "//cfg/graph:cycles",
        "//cfg/ir",
        "//cfg/ir:local_names",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

# Needs Chromium, so it runs only when named.
sh_test(
    name = "browser_test",
    size = "medium",
    srcs = ["browser_test.sh"],
    data = [
        "browser_test.js",
        "//testdata:cases",
        "//tools:cfgtool",
    ],
    tags = [
        "local",
        "manual",
    ],
)
