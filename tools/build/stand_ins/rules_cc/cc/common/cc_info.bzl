"""Forwards to the provider that is built into Bazel."""

load(":built_in.bzl", "BUILT_IN_CC_INFO")

CcInfo = BUILT_IN_CC_INFO
