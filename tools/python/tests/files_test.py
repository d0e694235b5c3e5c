"""Reading files of every kind, and writing them."""

import pathlib
import shutil

import cfgkit
from support import GCD, PACKETS, SHADER, TestCase


class FilesTest(TestCase):
    def test_bad_input(self):
        data = pathlib.Path(GCD).read_bytes()
        self.assertEqual(str(cfgkit.load(memoryview(data))), str(cfgkit.load(pathlib.Path(GCD))))
        for message, arguments in [
            ("no such file", ["no such file"]), ("NUL", [GCD + "\0"]), ("empty", [b""]),
            ("<bytes>", [data[:900]]), ("1:7: expected a type", [b"define"]),
            ("has 2 modules", ["testdata/containers/gnu.a"]), ("no module 1", [GCD, 1]),
            ("out of range", [GCD, 1 << 32]),
        ]:
            with self.refused(message):
                cfgkit.load(*arguments)

    def test_the_name_chooses_the_form(self):
        folder, module = self.folder(), cfgkit.load(SHADER)
        for name, start in [("a.bc", b"BC"), ("a.ll", b"source"), ("a.dxil", b"DXBC")]:
            module.write(folder / name)
            self.assertTrue((folder / name).read_bytes().startswith(start))
            self.assertEqual(cfgkit.load(folder / name).functions[0].name, "blur")
        module.write(folder / "b.dxil", keep_container=False)
        self.assertEqual((folder / "b.dxil").read_bytes(), module.to_bytes())
        with self.refused("cannot write"):
            module.write(folder / "missing" / "a.bc")
        self.assertEqual(len(list(folder.iterdir())), 4)

    def test_writing_over_an_archive_keeps_the_other_members(self):
        path = self.folder() / "library"
        shutil.copy("testdata/containers/gnu64.a", path)
        path.chmod(0o640)
        for number, module in enumerate(list(cfgkit.File(path))):
            module.declare(f"added{number}")
            module.write(path)
        self.assertEqual([module.declarations[-1].name for module in cfgkit.File(path)],
                         ["added0", "added1"])
        self.assertEqual(path.stat().st_mode & 0o777, 0o640)

    def test_rewrap(self):
        file = cfgkit.File("testdata/containers/debug_shader.dxbc")
        self.assertEqual([member.is_auxiliary for member in file.members], [False, True])
        (module,) = file
        module.declare("added")
        with self.assertWarnsRegex(cfgkit.ModuleWarning, "ILDB"):
            self.assertIsNotNone(cfgkit.load(file.rewrap([module])).find("added"))
        with self.refused("not loaded from this File"):
            file.rewrap([cfgkit.load(GCD)])

    def test_a_loss_is_an_error_unless_allowed(self):
        unknown_block = b"\x8D\x09\0\0\1\0\0\0\0\0\0\0"
        with self.assertWarns(cfgkit.ModuleWarning):
            module = cfgkit.load(cfgkit.load(GCD).to_bytes() + unknown_block)
        path = self.folder() / "a.bc"
        with self.refused("would lack"):
            module.write(path)
        self.assertFalse(path.exists())
        with self.assertWarnsRegex(cfgkit.ModuleWarning, "leaves out"):
            module.write(path, allow_loss=True)

    def test_conversion_leaves_the_module_as_it_is(self):
        module, path = cfgkit.load(PACKETS[1]), self.folder() / "a.bc"
        before, entry = str(module), module.functions[0].entry
        module.write(path, dialect=14)
        older = cfgkit.load(path)
        self.assertEqual((older.dialect, str(older.function("drain").value_type)[-2:]), (14, "*)"))
        self.assertEqual(older.debug_type("packet").size_in_bits, 576)
        with self.refused("7"):
            module.copy(dialect=5)
        self.assertEqual((str(module), entry.is_stale), (before, False))
