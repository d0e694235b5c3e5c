"""Bazel 7's own packages load this rule, for targets that we never build."""

def bzl_library(**_kwargs):
    pass
