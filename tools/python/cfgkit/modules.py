"""Modules: what they hold, running passes on them, and saving them."""

from __future__ import annotations

from ctypes import POINTER, c_bool, c_char_p, c_size_t, c_uint32, c_void_p
from typing import Callable, Iterable, Iterator, Optional, TypeVar, Union

from . import _native as c
from . import calls, debug_info, files, gpu, metadata, values
from ._handles import Owner, Scope, expect, summarize, unsigned
from ._native import COUNT, ERROR, Handle
from .errors import StaleError
from .functions import Function
from .output import write_file
from .types import Type

T = TypeVar("T")

_PassOptions = c.struct("PassOptions", function=Handle, threads=c_uint32, ignore_optnone=c_bool)

_triple = c.string("module_triple", c_void_p)
_data_layout = c.string("module_data_layout", c_void_p)
_source_filename = c.string("module_source_filename", c_void_p)
_producer = c.string("module_producer", c_void_p)
_dialect = c.number("module_dialect", c_void_p)
_global_count = c.number("global_count", c_void_p)
_global_at = c.handle("global_at", c_void_p, c_uint32)
_find_global = c.handle("find_global", c_void_p, c_char_p)
_outline = c.array(c_uint32, "outline_globals", c_void_p, COUNT, slow=True)
_list_names = c.listing(c.number("named_metadata_count", c_void_p),
                        c.string("named_metadata_name", c_void_p, c_uint32))
_list = c.listing(c.number("named_metadata_operand_count", c_void_p, c_uint32),
                  c.handle("named_metadata_operand_at", c_void_p, c_uint32, c_uint32))
_allow_unstructured = c.action("allow_unstructured", c_void_p, c_bool)
_allow_loss = c.action("allow_loss", c_void_p, c_bool)
_run = c.truth("run_passes_with", c_void_p, c_char_p, POINTER(_PassOptions), ERROR)
_convert = c.truth("convert", c_void_p, c_uint32, ERROR)
_verify = c.truth("verify", c_void_p, ERROR)
_print = c.text("print", c_void_p, ERROR)
_write = c.pointer("write", c_void_p, COUNT, ERROR)
_find_type = c.handle("find_type", c_void_p, c_char_p, ERROR)
_declare = c.handle("declare_function", c_void_p, c_char_p, Handle, POINTER(Handle), c_size_t,
                    c_bool, ERROR)


def _write_bytes(module: int) -> bytes:
    size = c_size_t()
    return c.take_bytes(_write(module, size), size.value)


class _Globals:
    """All the globals of a module, fetched at once."""

    def __init__(self, pointer: int, owner: Owner) -> None:
        self.changes = owner.changes
        scope = Scope(owner, _global_at(pointer, 0))
        words = _outline(pointer)
        self.all = [expect(values.class_of(kind)(scope, id), values.Global)
                    for id, kind in zip(words[::3], words[1::3])]
        self.definitions: list[Function] = []
        self.declarations: list[Function] = []
        for each, is_declaration in zip(self.all, words[2::3]):
            if isinstance(each, Function):
                (self.declarations if is_declaration else self.definitions).append(each)

    def index_of(self, value: values.Global) -> int:
        """Their ids count up from the first."""
        return value._id - self.all[0]._id


class Module:
    """What `load` gives. Iterating gives its definitions, and `str` its assembly.

    Any number of threads may share it; their calls take turns.
    """

    def __init__(self, owner: Owner, file: files.File, index: int) -> None:
        self._owner = expect(owner, Owner)
        self._index = index
        self._known_globals: Optional[_Globals] = None
        self.file = file
        owner.warn(stacklevel=4)

    def _globals(self) -> _Globals:
        known = self._known_globals
        if known is None or (known.changes != self._owner.changes
                             and len(known.all) != self._owner.ask(_global_count)):
            known = self._known_globals = self._owner.ask(_Globals, self._owner)
        return known

    def __repr__(self) -> str:
        try:
            count = len(self.functions)
            release = self.dialect
        except StaleError:
            return "<stale Module>"
        return summarize(self, f"{self.name}: LLVM {release}, {count} function{'s' * (count != 1)}")

    def __str__(self) -> str:
        return self.to_text()

    def __iter__(self) -> Iterator[Function]:
        return iter(self.functions)

    @property
    def member(self) -> files.Member:
        """Where it lies in its file."""
        return self.file.members[self._index]

    @property
    def name(self) -> str:
        """That of its file, and its place there if there are several."""
        return self._owner.name

    @property
    def triple(self) -> str:
        return self._owner.ask(_triple)

    @property
    def data_layout(self) -> str:
        return self._owner.ask(_data_layout)

    @property
    def source_filename(self) -> str:
        return self._owner.ask(_source_filename)

    @property
    def producer(self) -> str:
        return self._owner.ask(_producer)

    @property
    def dialect(self) -> Union[int, float]:
        """The LLVM release whose bitcode it is: 3.7, 14, 22."""
        major, minor = divmod(self._owner.ask(_dialect), 100)
        return float(f"{major}.{minor}") if minor else major

    @property
    def functions(self) -> list[Function]:
        """Those that are defined, in order."""
        return list(self._globals().definitions)

    @property
    def declarations(self) -> list[Function]:
        return list(self._globals().declarations)

    @property
    def globals(self) -> list[values.Global]:
        """Every function, variable, alias and ifunc, declared or defined."""
        return list(self._globals().all)

    @property
    def variables(self) -> list[values.Variable]:
        return [each for each in self._globals().all if isinstance(each, values.Variable)]

    def find(self, name: str) -> Optional[values.Global]:
        """The global of that name, which has no `@`."""
        found = values.wrap_if_any(self._owner, self._owner.ask(_find_global, c.encode(name)))
        return found if isinstance(found, values.Global) else None

    def function(self, name: str) -> Function:
        """A definition or declaration. Raises KeyError if there is none."""
        found = self.find(name)
        if not isinstance(found, Function):
            raise KeyError(name)
        return found

    @property
    def named_metadata(self) -> dict[str, list[metadata.Item]]:
        """Lists such as "llvm.module.flags" and "dx.entryPoints"."""
        owner = self._owner
        return {name: [metadata.item_of(owner, each) for each in owner.ask(_list, index)]
                for index, name in enumerate(owner.ask(_list_names))}

    @property
    def subprograms(self) -> list[debug_info.Subprogram]:
        """All that the debug info describes, inlined or only declared ones too."""
        return debug_info.every(debug_info.Subprogram, self._owner)

    @property
    def debug_variables(self) -> list[debug_info.DebugVariable]:
        return debug_info.every(debug_info.DebugVariable, self._owner)

    @property
    def debug_types(self) -> list[debug_info.DebugType]:
        return debug_info.every(debug_info.DebugType, self._owner)

    def debug_type(self, name: str) -> debug_info.DebugType:
        """By its qualified or plain name. Raises KeyError if there is none."""
        found = debug_info.find_type(self._owner, name)
        if found is None:
            raise KeyError(name)
        return found

    def call_graph(self) -> calls.CallGraph:
        return calls.CallGraph(self)

    def kernels(self) -> list[gpu.Kernel]:
        """Its OpenMP offload kernels."""
        return gpu.kernels_of(self._owner)

    def type(self, name: Union[str, Type]) -> Type:
        """Such as "void", "i32", "double", "ptr" or "%struct.point"."""
        if isinstance(name, Type):
            return name
        return Type._of(self._owner, self._owner.ask(_find_type, c.encode(name)))

    def declare(self, name: str, result: Union[str, Type] = "void",
                parameters: Iterable[Union[str, Type]] = (), *, variadic: bool = False) -> Function:
        """Adds a function to call. One that has this name and type already is returned."""
        encoded, is_variadic = c.encode(name), bool(variadic)

        def declare(module: int, returned: Handle, *taken: Handle) -> Handle:
            array = c.array_of(Handle, list(taken))
            return _declare(module, encoded, returned, array, len(taken), is_variadic)

        signature = map(self.type, [result, *parameters])
        return Function._of(self._owner, self._owner.change(declare, *signature))

    def verify(self) -> None:
        """Raises if edits have left it unsound, as passes, writing and some analyses then do."""
        self._owner.ask(_verify)

    def run(self, passes: str, *, function: Union[Function, str, None] = None,
            allow_unstructured: bool = False, ignore_optnone: bool = False,
            threads: int = 1) -> None:
        """Runs a pipeline, such as "mem2reg,structurizecfg<shader>", on every function or on one.

        All that lies inside functions is stale afterwards. If a function cannot be structurized it
        is left as it was, which is an error unless allowed. If a pass fails in any other way, the
        whole module is stale.
        """
        pipeline, allowed = c.encode(passes), bool(allow_unstructured)
        options = _PassOptions(Handle(), unsigned(threads, "threads"), bool(ignore_optnone))
        if isinstance(function, str):
            function = self.function(function)

        def run(module: int, only: Handle) -> None:
            self._known_globals = None
            options.function = only
            _allow_unstructured(module, allowed)
            _run(module, pipeline, options)

        self._owner.change(run, Handle() if function is None else expect(function, Function))
        self._owner.warn(stacklevel=2)

    def _allowing(self, loss: bool, work: Callable[[int], T]) -> T:
        allowed = bool(loss)

        def allow_and_work(module: int) -> T:
            _allow_loss(module, allowed)
            return work(module)

        result = self._owner.ask(allow_and_work)
        self._owner.warn(stacklevel=3)
        return result

    def copy(self, *, dialect: Optional[int] = None, allow_loss: bool = False) -> Module:
        """A module that shares nothing with this one; converted, if an LLVM release is given."""
        release = None if dialect is None else unsigned(dialect, "a release")
        owner = files.File(self.to_bytes(allow_loss=allow_loss))._read(None, self.name)
        copy = Module(owner, self.file, self._index)
        if release is not None:
            copy._allowing(allow_loss, lambda module: _convert(module, release))
        return copy

    def to_bytes(self, *, dialect: Optional[int] = None, allow_loss: bool = False) -> bytes:
        """Bare bitcode. Output that would lack a part of the input is an error, unless allowed."""
        return self._in(dialect, allow_loss)._allowing(allow_loss, _write_bytes)

    def to_text(self, *, dialect: Optional[int] = None, allow_loss: bool = False) -> str:
        return self._in(dialect, allow_loss)._allowing(allow_loss, _print)

    def _in(self, dialect: Optional[int], allow_loss: bool) -> Module:
        return self if dialect is None else self.copy(dialect=dialect, allow_loss=allow_loss)

    def _contents(self, allow_loss: bool, as_text: Optional[bool] = None) -> bytes:
        if self.member.is_assembly if as_text is None else as_text:
            return c.encode(self.to_text(allow_loss=allow_loss))
        return self.to_bytes(allow_loss=allow_loss)

    def write(self, path: files.Path, *, dialect: Optional[int] = None, allow_loss: bool = False,
              keep_container: Optional[bool] = None) -> None:
        """Saves bitcode, or assembly if the name ends in `.ll`. `dialect` converts a copy.

        By default the module goes back into its container if `path` is the file that it came from,
        or has the same extension, unless that is `.bc` or `.ll`.
        """
        name = files.path_of(path)
        container = self.file._container_for(name, self._index, keep_container)
        module = self._in(dialect, allow_loss)
        if container is None:
            write_file(name, module._contents(allow_loss, as_text=name.endswith(".ll")))
        else:
            write_file(name, container._rewrap([(self._index, module._contents(allow_loss))]))
