"""Files, which may hold several modules: archives, objects, offload bundles and shaders."""

from __future__ import annotations

import os
import warnings
from ctypes import POINTER, c_bool, c_char_p, c_size_t, c_uint32, c_void_p
from typing import Iterable, Iterator, NamedTuple, Optional, Union

from . import _native as c
from . import modules
from ._handles import Owner, expect, summarize, unsigned
from ._native import COUNT, ERROR
from .errors import Error, ModuleWarning
from .output import write_file

Path = Union[str, "os.PathLike[str]"]
Source = Union[Path, bytes, bytearray, memoryview]

_Member = c.struct("Member", container=c.String, processor=c.String, why_fixed=c.String,
                   is_auxiliary=c_bool, is_assembly=c_bool)
_NewMember = c.struct("NewMember", index=c_uint32, bytes=c_char_p, size=c_size_t)

_open_bytes = c.pointer("open_bytes", c_char_p, c_size_t, c_char_p, ERROR)
_open_file = c.pointer("open_file", c_char_p, ERROR)
_destroy = c.action("file_destroy", c_void_p)
_members = c.listing(c.number("member_count", c_void_p),
                     c.record(_Member, "member_at", c_void_p, c_uint32))
_read = c.pointer("read_member", c_void_p, c_uint32, ERROR)
_rewrap = c.pointer("rewrap", c_void_p, POINTER(_NewMember), c_size_t, c_bool, COUNT,
                    POINTER(c_void_p), ERROR)


class Member(NamedTuple):
    """Where one module lies in its file."""

    container: str  # Outermost first: "archive(a.o) > ELF(.llvmbc)", or just "bitcode".
    processor: str  # What the container says that it is for: "gfx90a".
    why_fixed: str  # Why it cannot be put back. Empty if it can.
    is_auxiliary: bool  # It only describes another, as a shader's reflection part does.
    is_assembly: bool


def path_of(path: Path) -> str:
    name = os.fsdecode(path)
    if "\0" in name:
        raise Error(f"the path {name!r} has a NUL")
    return name


class File:
    """Finds the modules in a path or in bytes. Iterating loads those that are not auxiliary."""

    def __init__(self, source: Source) -> None:
        self._path: Optional[str] = None
        if isinstance(source, (bytes, bytearray, memoryview)):
            self.name = "<bytes>"
            data = memoryview(source).tobytes()
            pointer = _open_bytes(data, len(data), c.encode(self.name))
        else:
            self.name = path_of(source)
            self._path = os.path.abspath(self.name)
            pointer = _open_file(os.fsencode(self.name))
        self._native = c.Resource(pointer, _destroy)
        self.members = tuple(Member(**vars(each)) for each in self._native.call(_members))

    def __repr__(self) -> str:
        count = len(self.members)
        return summarize(self, f"{self.name}: {count} module{'s' * (count > 1)}")

    def __iter__(self) -> Iterator[modules.Module]:
        main = [index for index, member in enumerate(self.members) if not member.is_auxiliary]
        return map(self.load, main or [0])

    def load(self, index: Optional[int] = None) -> modules.Module:
        """Reads and verifies `members[index]`. A file of one program needs no index."""
        number = 0 if index is None else unsigned(index, "a module")
        name = self.name
        if len(self.members) > max(number, 1):
            name += f", module {number} in {self.members[number].container}"
        return modules.Module(self._read(index, name), self, number)

    def _read(self, index: Optional[int], name: str) -> Owner:
        return Owner(self._native.call(_read, c.NONE if index is None else index), name)

    def rewrap(self, changed: Iterable[modules.Module], *, allow_loss: bool = False,
               real_dxbc_digest: bool = False) -> bytes:
        """The whole file, with these modules of it in their places. All else keeps its bytes.

        A DXBC container gets the bypass digest, unless `real_dxbc_digest`.
        """
        contents = []
        for module in changed:
            if expect(module, modules.Module).file is not self:
                raise Error(f"{module!r} was not loaded from this File")
            contents.append((module._index, module._contents(allow_loss)))
        return self._rewrap(contents, real_dxbc_digest)

    def write(self, path: Path, changed: Iterable[modules.Module], *, allow_loss: bool = False,
              real_dxbc_digest: bool = False) -> None:
        """Saves what `rewrap` gives."""
        write_file(path_of(path),
                   self.rewrap(changed, allow_loss=allow_loss, real_dxbc_digest=real_dxbc_digest))

    def _rewrap(self, contents: list[tuple[int, bytes]], real_dxbc_digest: bool = False) -> bytes:
        members = c.array_of(_NewMember, [(index, data, len(data)) for index, data in contents])
        size, lines = c_size_t(), c_void_p()
        address = self._native.call(_rewrap, members, len(members), real_dxbc_digest, size, lines)
        data = c.take_bytes(address, size.value)
        for line in c.take_text(lines.value).splitlines():
            warnings.warn(f"{self.name}: {line}", ModuleWarning, stacklevel=3)
        return data

    def _is_at(self, path: str) -> bool:
        try:
            return self._path is not None and os.path.samefile(self._path, path)
        except OSError:
            return False

    def _container_for(self, path: str, index: int, asked: Optional[bool]) -> Optional[File]:
        """The file into which a module that is written to `path` goes back, if any."""
        member = self.members[index]
        is_bare = len(self.members) == 1 and member.container in ("bitcode", "assembly")
        if is_bare or asked is False:
            return None
        suffix = os.path.splitext(path)[1]
        is_named_alike = suffix not in ("", ".bc", ".ll") and self.name.endswith(suffix)
        if not (asked or is_named_alike or self._is_at(path)):
            return None
        if member.why_fixed:
            raise Error(f"{self.name} cannot be rewritten: {member.why_fixed}; "
                        "for a bare module, write a .bc file")
        if not self._is_at(path):
            return self
        current = File(path)  # Another of its modules may have been written since.
        if current.members != self.members:
            raise Error(f"{path} no longer holds the modules that were read from it")
        return current


def load(source: Source, index: Optional[int] = None) -> modules.Module:
    """Reads and verifies bitcode, in any container, or assembly, from a path or from bytes.

    `index` picks one module of a file that has several.
    """
    return File(source).load(index)


def parse(assembly: str) -> modules.Module:
    """Reads and verifies a module from its text."""
    return load(expect(assembly, str).encode("utf-8", "surrogateescape"))
