"""Bazel 7's own packages load these rules, for targets that we never build."""

def _ignore(**_kwargs):
    pass

py_binary = _ignore
py_runtime_pair = _ignore
py_test = _ignore
