"""A repository rule that turns installed libraries into Bazel targets."""

_SYSTEM_INCLUDE_DIR = "/usr/include"

_LIBRARY = """
cc_library(
    name = "{name}",
    linkopts = {linkopts},
    visibility = ["//visibility:public"],
    deps = ["//:headers"],
)
"""

_HEADERS = """
cc_library(
    name = "headers",
    hdrs = glob(["include/**"], allow_empty = True),
    includes = ["include"],
    visibility = ["//:__subpackages__"],
)
"""

def _query(ctx, flag, modules):
    result = ctx.execute(["pkg-config", flag] + modules)
    if result.return_code != 0:
        fail("pkg-config cannot find %s; on Debian, install %s.\n%s" %
             (" ".join(modules), ctx.attr.debian_package, result.stderr))
    return [word for word in result.stdout.strip().split(" ") if word]

def _linkopts(ctx, modules, lib_dir):
    """Prefers static archives, so that programs start quickly and run on other machines."""
    flags = []
    for flag in _query(ctx, "--libs", modules):
        archive = "lib%s.a" % flag[2:]
        if flag.startswith("-l") and ctx.path(lib_dir + "/" + archive).exists and flag != "-lrt":
            flags.append("-l:" + archive)
            if ctx.attr.hide_symbols:
                flags.append("-Wl,--exclude-libs," + archive)
        elif flag.startswith("-L"):
            flags += [flag, "-Wl,-rpath," + flag[2:]]
        else:
            flags.append(flag)
    return ["-Wl,--start-group"] + flags + ["-Wl,--end-group"] if flags else []

def _pkg_config_repository_impl(ctx):
    first_module = ctx.attr.targets.values()[0][:1]
    include_dir = "".join(_query(ctx, "--variable=includedir", first_module))
    lib_dir = "".join(_query(ctx, "--variable=libdir", first_module))
    if include_dir != _SYSTEM_INCLUDE_DIR:
        for folder in ctx.attr.header_dirs:
            ctx.symlink(include_dir + "/" + folder, "include/" + folder)

    builds = {"": _HEADERS}
    for label, modules in ctx.attr.targets.items():
        package, name = label.split(":")
        library = _LIBRARY.format(name = name, linkopts = _linkopts(ctx, modules, lib_dir))
        builds[package] = builds.get(package, "") + library
    for package, text in builds.items():
        ctx.file("./%s/BUILD" % package, 'load("@rules_cc//cc:defs.bzl", "cc_library")\n' + text)

pkg_config_repository = repository_rule(
    implementation = _pkg_config_repository_impl,
    attrs = {
        "debian_package": attr.string(doc = "What to suggest when the library is missing."),
        "header_dirs": attr.string_list(doc = "The library's folders and files in its include directory."),
        "hide_symbols": attr.bool(doc = "Lets an archive built for programs go into a shared library."),
        "targets": attr.string_list_dict(doc = "Maps 'package:name' to pkg-config modules."),
    },
    environ = ["PKG_CONFIG_PATH"],
    local = True,
)
