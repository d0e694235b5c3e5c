"""Declares cfgkit's dependencies from installed packages, under their upstream labels.

A repository that the workspace has already declared is left alone, so a host keeps its own Abseil.
"""

load(":pkg_config.bzl", "pkg_config_repository")

_ABSEIL_LIBRARIES = {
    "algorithm": ["algorithm"],
    "base": ["base", "config", "core_headers", "endian"],
    "cleanup": ["cleanup"],
    "container": [
        "btree",
        "fixed_array",
        "flat_hash_map",
        "flat_hash_set",
        "inlined_vector",
        "node_hash_map",
    ],
    "functional": ["any_invocable", "function_ref"],
    "hash": ["hash"],
    "memory": ["memory"],
    "numeric": ["bits", "int128"],
    "status": ["status", "statusor"],
    "strings": ["str_format", "strings"],
    "synchronization": ["synchronization"],
    "time": ["time"],
    "types": ["span"],
}

_STAND_INS = [
    "bazel_skylib",
    "remote_coverage_tools",
    "rules_cc",
    "rules_java",
    "rules_python",
    "rules_shell",
]

def _installed(name, **kwargs):
    if not native.existing_rule(name):
        pkg_config_repository(name = name, **kwargs)

# buildifier: disable=unnamed-macro
def cfgkit_deps():
    """Declares what the library and cfgtool need."""
    _installed(
        name = "com_google_absl",
        debian_package = "libabsl-dev",
        header_dirs = ["absl"],
        targets = {
            "absl/%s:%s" % (package, name): ["absl_" + name]
            for package, names in _ABSEIL_LIBRARIES.items()
            for name in names
        },
    )
    _installed(
        name = "cli11",
        debian_package = "libcli11-dev",
        header_dirs = ["CLI"],
        targets = {":cli11": ["CLI11"]},
    )
    _installed(
        name = "rapidjson",
        debian_package = "rapidjson-dev",
        header_dirs = ["rapidjson"],
        targets = {":rapidjson": ["RapidJSON"]},
    )
    _installed(
        name = "libmd",
        debian_package = "libmd-dev",
        header_dirs = ["md5.h", "sha1.h", "sha2.h"],
        targets = {":libmd": ["libmd"]},
    )
    _installed(
        name = "zlib",
        debian_package = "zlib1g-dev",
        header_dirs = ["zconf.h", "zlib.h"],
        hide_symbols = True,
        targets = {":zlib": ["zlib"]},
    )
    _installed(
        name = "zstd",
        debian_package = "libzstd-dev",
        header_dirs = ["zstd.h"],
        hide_symbols = True,
        targets = {":zstd": ["libzstd"]},
    )

# buildifier: disable=unnamed-macro
def cfgkit_dev_deps():
    """Declares what the tests and benchmarks need."""
    _installed(
        name = "com_google_googletest",
        debian_package = "libgmock-dev",
        header_dirs = ["gmock", "gtest"],
        targets = {":gtest": ["gmock"], ":gtest_main": ["gmock_main"]},
    )
    _installed(
        name = "com_github_google_benchmark",
        debian_package = "libbenchmark-dev",
        header_dirs = ["benchmark"],
        targets = {":benchmark": ["benchmark"]},
    )

# buildifier: disable=unnamed-macro
def offline_stand_ins(checkout = "."):
    """Replaces the rule sets that Bazel would download with small local ones.

    Args:
      checkout: the path of a cfgkit checkout.
    """
    for name in _STAND_INS:
        native.local_repository(name = name, path = checkout + "/tools/build/stand_ins/" + name)
