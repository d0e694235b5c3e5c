"""Libraries and tests whose sources are compiled as one translation unit.

Parsing shared headers, and optimising their templates, takes longer than the code of most files.
The price is that the file-local names of a library must differ.
"""

load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

# Who may depend on what. Only the `_api` targets are visible outside this repository.
EVERY_PACKAGE = ["//:__subpackages__"]
TOOLS = ["//benchmarks:__pkg__", "//tools:__subpackages__"]

# GCC takes an included source for a header, where a member of a file-local type would be a fault.
_PREAMBLE = """#ifndef __clang__
#pragma GCC diagnostic ignored "-Wsubobject-linkage"
#endif
"""

def _joined_source_impl(ctx):
    lines = ['#include "%s/%s"\n' % (ctx.label.package, path) for path in ctx.attr.paths]
    ctx.actions.write(ctx.outputs.out, _PREAMBLE + "".join(lines))

_joined_source = rule(
    implementation = _joined_source_impl,
    attrs = {"out": attr.output(), "paths": attr.string_list()},
)

def _join(name, sources):
    if not sources:
        return []
    _joined_source(name = name + "_joined", out = name + ".joined.cc", paths = sources)
    return [name + ".joined.cc"]

def cfgkit_library(name, files = None, exclude = [], public_headers = [], **kwargs):
    """Declares the library NAME, and for its part of the public API, NAME_api.

    Args:
      name: of the library.
      files: patterns for its headers and sources; by default, the folder's. Tests are left out.
      exclude: patterns for files that belong to another library.
      public_headers: the headers that are part of the public API.
      **kwargs: as for cc_library.
    """
    found = native.glob(files or ["*"], exclude = exclude + ["**/*_test.cc"])
    sources = [path for path in found if path.endswith(".cc")]
    cc_library(
        name = name,
        srcs = _join(name, sources) + kwargs.pop("srcs", []),
        hdrs = [path for path in found if path.endswith(".h")],
        textual_hdrs = sources,
        **kwargs
    )
    if public_headers:
        cc_library(
            name = name + "_api",
            hdrs = public_headers,
            visibility = ["//visibility:public"],
            deps = [name],
        )

def cfgkit_test(name, deps, files = None, size = "small", **kwargs):
    """Declares one GoogleTest program.

    Args:
      name: of the test.
      deps: what it needs besides GoogleTest.
      files: patterns for its sources; by default, every test in the package.
      size: as for cc_test.
      **kwargs: as for cc_test.
    """
    sources = native.glob(files or ["**/*_test.cc"])
    cc_library(name = name + "_sources", testonly = True, textual_hdrs = sources)
    cc_test(
        name = name,
        size = size,
        srcs = _join(name, sources),
        deps = deps + [name + "_sources", "@com_google_googletest//:gtest_main"],
        **kwargs
    )
