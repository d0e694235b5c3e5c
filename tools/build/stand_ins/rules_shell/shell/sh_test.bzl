"""Forwards to the rules that are built into Bazel."""

def sh_test(**kwargs):
    native.sh_test(**kwargs)
