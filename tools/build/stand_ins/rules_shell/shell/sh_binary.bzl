"""Forwards to the rules that are built into Bazel."""

def sh_binary(**kwargs):
    native.sh_binary(**kwargs)
