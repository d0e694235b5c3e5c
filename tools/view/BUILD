load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//tools/build:library.bzl", "TOOLS", "cfgkit_library")

package(default_visibility = TOOLS)

cfgkit_library(
    name = "view",
    srcs = ["page_assets.cc"],
    deps = [
        "//bitcode/assembly:print",
        "//bitcode/load",
        "//cfg/analysis",
        "//cfg/graph",
        "//cfg/ir",
        "//cfg/support",
        "@com_google_absl//absl/status",
        "@com_google_absl//absl/status:statusor",
        "@com_google_absl//absl/strings",
    ],
)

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
