"""The three examples, and those of the manual."""

import doctest
import os
import pathlib
import re
import subprocess
import sys

from support import GCD, PACKETS, SHADER, TestCase

# The offsets and sizes are those that llvm-dwarfdump shows for the objects of both releases.
LAYOUT = """\
packet, 72 bytes, at packets.c:6
offset   size
     0      1  tag: char
     1      7  (padding)
     8      8  stamp: long
    16     12  ports: port[2][3]
    28    0:1  urgent: unsigned int
  28:1    1:3  hops: unsigned int
  29:4    2:4  (padding)
    32      4  state: state
    36      4  (padding)
    40      8  body: (anonymous union)
    48      8  next: packet *
    56      8  check: int (*)(const packet *, ...)
    64      8  cost: double
"""

RESOURCES = """\
shader model cs_6_0
entry point blur: 3 blocks
SRV source: register(t0, space0)
SRV masks[]: register(t4, space1)
UAV target[3]: register(u2, space0)
CBV settings: register(b1, space0)
sampler (unnamed): register(s0, space2)
"""

RANKING = """\
   5 count_ports packets.c:27
       loop at packets.c:29
         loop at packets.c:30
           loop at packets.c:31
   4 gcd
       irreducible cycle at %while.cond
   3 count_urgent packets.c:39
       loop at packets.c:41
   2 is_urgent packets.c:25
   2 drain packets.c:48
"""


class ExamplesTest(TestCase):
    def output(self, name, *arguments):
        path = pathlib.Path("examples", name)
        self.assertLess(len(path.read_text().splitlines()), 30)
        text = subprocess.check_output([sys.executable, path, *arguments], text=True)
        return re.sub(" +\n", "\n", text)

    def test_shader_resources(self):
        self.assertEqual(self.output("shader_resources.py", SHADER), RESOURCES)

    def test_complex_functions(self):
        for path in PACKETS:
            self.assertEqual(self.output("complex_functions.py", path, GCD), RANKING)
        twelve = self.output("complex_functions.py", *[PACKETS[0]] * 3)
        self.assertEqual(re.findall(r"(?m)^ +(\d)", twelve), list("5553332222"))

    def test_struct_layout(self):
        for path in PACKETS:
            self.assertEqual(self.output("struct_layout.py", path, "packet"), LAYOUT)

    def test_manual(self):
        text = pathlib.Path("python.md").read_text().replace("```", "\n")
        examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
        folder = self.folder()
        (folder / "testdata").symlink_to(os.path.abspath("testdata"))
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder)
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        result = doctest.DocTestRunner(optionflags=flags).run(examples)
        self.assertGreater(result.attempted, 30)
        self.assertEqual(result.failed, 0)
