"""The tests run in a folder that has examples/, testdata/ and python.md.

`tools/build/package/check FOLDER wheel` makes one, and installs the wheel there.
"""

import pathlib
import tempfile
import unittest

import cfgkit

GCD = "testdata/sample/gcd.bc"
PACKETS = ["testdata/python/packets_14.bc", "testdata/python/packets_22.bc"]
SHADER = "testdata/python/shader.dxil"


def labels(parts):
    return [part.label for part in parts]


def named(function, name):
    """The instruction or block of that name."""
    return next(part for part in [*function.blocks, *function.instructions] if part.name == name)


class TestCase(unittest.TestCase):
    def refused(self, message):
        return self.assertRaisesRegex(cfgkit.Error, message)

    def folder(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return pathlib.Path(folder.name)
