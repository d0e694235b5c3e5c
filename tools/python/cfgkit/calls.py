"""The call graph of a module, or of a whole program."""

from __future__ import annotations

import os
import pathlib
import warnings
from ctypes import c_bool, c_char_p, c_uint32, c_void_p
from typing import TYPE_CHECKING, Any, Iterable, Iterator, Optional, Union

from . import _native as c
from . import drawing, files, functions, modules
from ._handles import expect, summarize
from ._native import COUNT, ERROR
from .errors import Error, ModuleWarning

if TYPE_CHECKING:
    import networkx

_Symbol = c.struct(
    "Symbol", name=c.String, linkage=c_char_p, module=c_uint32, global_index=c_uint32,
    is_defined=c_bool, calls_indirectly=c_bool, is_address_taken=c_bool, is_recursive=c_bool,
    callees=c.Nodes, callers=c.Nodes)

_create = c.pointer("call_graph_create")
_destroy = c.action("call_graph_destroy", c_void_p)
_add = c.truth("call_graph_add", c_void_p, c_void_p, c_bool, ERROR)
_symbols = c.listing(c.raw(c_uint32, "symbol_count", c_void_p, slow=True),
                     c.record(_Symbol, "symbol_at", c_void_p, c_uint32))
_resolve = c.number("resolve_symbol", c_void_p, c_uint32, c_uint32)
_find = c.array(c_uint32, "find_symbols", c_void_p, c_char_p, COUNT, slow=True)
_reachable = c.array(c_uint32, "reachable_symbols", c_void_p, c.Nodes, COUNT, slow=True)
_path = c.array(c_uint32, "call_path", c_void_p, c_uint32, c_uint32, COUNT, slow=True)

Source = Union["modules.Module", str, "os.PathLike[str]"]


class Symbol:
    """One function of a program, defined or only declared."""

    def __init__(self, index: int, record: Any, module_name: str,
                 module: Optional[modules.Module]) -> None:
        self._index = index
        self._module = module
        self._global: int = record.global_index
        self.name: str = record.name
        self.module_name = module_name  # Where it is defined, or else first declared.
        self.linkage: str = record.linkage
        self.is_defined: bool = record.is_defined
        self.calls_indirectly: bool = record.calls_indirectly
        self.is_address_taken: bool = record.is_address_taken
        self.is_recursive: bool = record.is_recursive
        self.callees: list[Symbol] = []  # Each once, in order of first call.
        self.callers: list[Symbol] = []

    def __repr__(self) -> str:
        return summarize(self, f"{self.name} " + (
            f"in {self.module_name}" if self.is_defined else "(declared)"))

    @property
    def function(self) -> Optional[functions.Function]:
        """None if the graph was given the module's path, since it does not keep such a module."""
        if self._module is None:
            return None
        return expect(self._module._globals().all[self._global], functions.Function)


Key = Union[Symbol, str, "functions.Function"]


def _files_in(folder: pathlib.Path) -> Iterator[files.File]:
    """Those at any depth that hold modules. Only a `.ll` file counts as assembly."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    passed_over = []
    for path in paths:
        try:
            file = files.File(path)
        except Error:
            if path.suffix in (".bc", ".ll"):
                raise
            file = None
        if file and (file.members[0].container != "assembly" or path.suffix == ".ll"):
            yield file
        else:
            passed_over.append(path)
    if len(passed_over) == len(paths):
        raise Error(f"{folder} has no modules")
    if passed_over:
        warnings.warn(f"passed over {len(passed_over)} of the files in {folder}, such as "
                      f"{passed_over[0]}, where no module can be read", ModuleWarning, stacklevel=4)


def _modules_of(source: Source) -> Iterator[modules.Module]:
    if isinstance(source, modules.Module):
        yield source
        return
    path = pathlib.Path(source)
    for file in _files_in(path) if path.is_dir() else [files.File(path)]:
        yield from file


class CallGraph:
    """The direct calls of modules, files, archives and folders, joined as a linker would.

    It is a snapshot. Iterating gives its symbols. Wherever one is needed, a name or a Function
    will do.
    """

    def __init__(self, *sources: Source) -> None:
        self._native = c.Resource(_create(), _destroy)
        self._numbers: dict[modules.Module, int] = {}
        places: list[tuple[str, Optional[modules.Module]]] = []
        for source in sources:
            for module in _modules_of(source):
                self._add(module)
                if module is source:
                    self._numbers[module] = len(places)
                places.append((module.name, module if module is source else None))
        records = self._native.call(_symbols)
        self._symbols = [Symbol(index, record, *places[record.module])
                         for index, record in enumerate(records)]
        for symbol, record in zip(self._symbols, records):
            symbol.callees = self._named(record.callees)
            symbol.callers = self._named(record.callers)

    def _add(self, module: modules.Module) -> None:
        in_archive = "archive(" in module.member.container
        module._owner.ask(lambda pointer: self._native.call(_add, pointer, in_archive))

    def _named(self, indices: Iterable[int]) -> list[Symbol]:
        return [self._symbols[index] for index in indices]

    def __len__(self) -> int:
        return len(self._symbols)

    def __iter__(self) -> Iterator[Symbol]:
        return iter(self._symbols)

    def __repr__(self) -> str:
        calls = sum(len(symbol.callees) for symbol in self)
        return summarize(self, f"of {len(self)} functions and {calls} calls")

    def find(self, name: str) -> list[Symbol]:
        """Several, if local functions of several modules have the name."""
        return self._named(self._native.call(_find, c.encode(name)))

    def __getitem__(self, key: Key) -> Symbol:
        """Raises KeyError if there is no such function, and Error if there are several."""
        if isinstance(key, Symbol):
            found = [key] if key in self._symbols[key._index:key._index + 1] else []
        elif isinstance(key, functions.Function):
            indices = [self._native.call(_resolve, number, module._globals().index_of(key))
                       for module, number in self._numbers.items() if module._owner is key._owner]
            found = self._named(index for index in indices if index != c.NONE)
        else:
            found = self.find(key)
        if not found:
            raise KeyError(key)
        if len(found) > 1:
            names = ", ".join(symbol.module_name for symbol in found)
            raise Error(f"{key!r} is in several modules, so pick one from find(): {names}")
        return found[0]

    def __contains__(self, key: Key) -> bool:
        try:
            return bool(self.find(key) if isinstance(key, str) else self[key])
        except KeyError:
            return False

    def reachable_from(self, *roots: Key) -> list[Symbol]:
        """The roots, and all that they reach by direct calls."""
        indices = c.nodes_of([self[root]._index for root in roots])
        return self._named(self._native.call(_reachable, indices))

    def path(self, caller: Key, callee: Key) -> list[Symbol]:
        """A shortest chain of direct calls, with both ends. Empty if there is none."""
        return self._named(self._native.call(_path, self[caller]._index, self[callee]._index))

    def to_networkx(self) -> networkx.DiGraph:
        return drawing.to_networkx(
            self, [(symbol, callee) for symbol in self for callee in symbol.callees])

    def to_dot(self) -> str:
        return drawing.to_dot([symbol.name for symbol in self],
                              [[callee._index for callee in symbol.callees] for symbol in self])

    def _repr_svg_(self) -> Optional[str]:
        return drawing.to_svg(self.to_dot()) if len(self) <= drawing.MOST_NODES else None
