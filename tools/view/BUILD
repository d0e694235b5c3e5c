load("@rules_shell//shell:sh_test.bzl", "sh_test")
load("//tools/build:library.bzl", "TOOLS", "cfgkit_library")

package(default_visibility = TOOLS)

cfgkit_library(
    name = "view",
    srcs = ["page_assets.cc"],
    deps = [
        "//bitcode/assembly:print",
        "//cfg/analysis",
        "//cfg/graph",
        "//cfg/ir",
        "@com_google_absl//absl/strings",
    ],
)

# In the order in which the page has them.
SCRIPTS = [
    "layers.js",
    "layout.js",
    "folding.js",
    "drawing.js",
    "viewport.js",
    "page.js",
]

genrule(
    name = "page_assets",
    srcs = SCRIPTS + [
        "page.css",
        "page.html",
    ],
    outs = ["page_assets.cc"],
    cmd = """
embed() { printf 'const char %s[] = R"asset(%s)asset";\\n' "$$1" "$$(cat "$${@:2}")"; }
{
  echo '#include "tools/view/page_assets.h"'
  embed cfgkit::view::kPageCss $(location page.css)
  embed cfgkit::view::kPageHtml $(location page.html)
  embed cfgkit::view::kPageJs """ + " ".join(["$(location %s)" % name for name in SCRIPTS]) + """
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
