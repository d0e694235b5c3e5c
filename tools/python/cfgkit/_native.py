"""Calls into the shared library: tools/c_api/cfgkit.h says what each function does.

Each declaration gives a function that returns plain Python data, and frees what the library
allocated. Call it through `Resource.call`, which keeps other threads away meanwhile.
"""

from __future__ import annotations

import ctypes
import os
import threading
from ctypes import POINTER, c_bool, c_char_p, c_size_t, c_uint32, c_void_p
from types import SimpleNamespace
from typing import Any, Callable, NoReturn, Optional, TypeVar

from .errors import Error, StaleError

T = TypeVar("T")

NONE = 0xFFFFFFFF

# Calls through the first release the GIL. That would cost a short call more than the call itself.
_RELEASING = ctypes.CDLL(os.path.join(os.path.dirname(__file__), "lib", "libcfgkit_c.so"))
_HOLDING = ctypes.PyDLL(_RELEASING._name, handle=_RELEASING._handle)

# A last parameter of this type receives an error, which is raised. Callers leave it out.
ERROR = POINTER(c_void_p)
COUNT = POINTER(c_size_t)


def struct(name: str, /, **fields: Any) -> Any:
    return type(name, (ctypes.Structure,), {"_fields_": list(fields.items())})


class Handle(ctypes.Structure):
    """A value, block, type or metadata."""

    VALUE, BLOCK, EDGE, TYPE, METADATA = range(1, 6)

    _fields_ = [("module", c_void_p), ("function", c_uint32), ("id", c_uint32),
                ("kind", c_uint32), ("generation", c_uint32)]


String = struct("String", data=c_void_p, size=c_size_t)
Nodes = struct("Nodes", data=POINTER(c_uint32), size=c_size_t)
Graph = struct("Graph", node_count=c_uint32, successor_counts=POINTER(c_uint32),
               successors=POINTER(c_uint32), flags=POINTER(c_uint32))


def decode(data: bytes) -> str:
    """Names are bytes. As in file names, those that are not UTF-8 become surrogates."""
    return data.decode("utf-8", "surrogateescape")


def encode(name: str) -> bytes:
    if not isinstance(name, str):
        raise TypeError(f"expected a str, not {type(name).__name__}")
    if "\0" in name:
        raise Error(f"{name!r} has a NUL")
    return str.encode(name, "utf-8", "surrogateescape")


def bytes_at(address: Optional[int], size: int) -> bytes:
    # ctypes.string_at takes its size as an int, which is too small.
    return (ctypes.c_char * size).from_address(address).raw if address else b""


def array_of(item: Any, values: list[Any]) -> Any:
    return (item * len(values))(*values)


def nodes_of(numbers: list[int]) -> Any:
    return Nodes(array_of(c_uint32, numbers), len(numbers))


def plain(value: Any) -> Any:
    """A copy that points to none of the library's memory."""
    if isinstance(value, String):
        return decode(bytes_at(value.data, value.size))
    if isinstance(value, Nodes):
        return value.data[:value.size]
    if isinstance(value, Handle):
        return Handle.from_buffer_copy(value)
    if isinstance(value, ctypes.Structure):
        names = (field[0] for field in value._fields_)
        return SimpleNamespace(**{name: plain(getattr(value, name)) for name in names})
    return decode(value) if isinstance(value, bytes) else value


def raw(result: Any, name: str, *parameters: Any, slow: bool = False) -> Callable[..., Any]:
    """Declares cfgkit_NAME. One that is `slow`, or can fail, releases the GIL."""
    can_fail = parameters[-1:] == (ERROR,)
    function = (_RELEASING if slow or can_fail else _HOLDING)["cfgkit_" + name]
    function.restype = result
    function.argtypes = parameters
    if not can_fail:
        return function

    def checked(*arguments: Any) -> Any:
        error = c_void_p()
        answer = function(*arguments, error)
        if error.value:
            raise Error(take_text(error.value))
        return answer

    return checked


free = raw(None, "free", c_void_p)


def take_text(address: Optional[int]) -> str:
    try:
        return decode(c_char_p(address).value or b"")
    finally:
        free(address)


def take_bytes(address: int, size: int) -> bytes:
    try:
        return bytes_at(address, size)
    finally:
        free(address)


def action(name: str, *parameters: Any, slow: bool = False) -> Callable[..., None]:
    return raw(None, name, *parameters, slow=slow)


def number(name: str, *parameters: Any, of: Any = c_uint32) -> Callable[..., int]:
    return raw(of, name, *parameters)


def truth(name: str, *parameters: Any) -> Callable[..., bool]:
    return raw(c_bool, name, *parameters)


def pointer(name: str, *parameters: Any) -> Callable[..., int]:
    return raw(c_void_p, name, *parameters)


def handle(name: str, *parameters: Any, slow: bool = False) -> Callable[..., Handle]:
    return raw(Handle, name, *parameters, slow=slow)


def record(result: Any, name: str, *parameters: Any, slow: bool = False) -> Callable[..., Any]:
    function = raw(result, name, *parameters, slow=slow)
    return lambda *arguments: plain(function(*arguments))


def string(name: str, *parameters: Any) -> Callable[..., str]:
    return record(String, name, *parameters)


def keyword(name: str, *parameters: Any) -> Callable[..., str]:
    return record(c_char_p, name, *parameters)


def nodes(name: str, *parameters: Any, slow: bool = False) -> Callable[..., list[int]]:
    return record(Nodes, name, *parameters, slow=slow)


def text(name: str, *parameters: Any) -> Callable[..., str]:
    """For a function that returns text to be freed. NULL is empty."""
    function = raw(c_void_p, name, *parameters, slow=True)
    return lambda *arguments: take_text(function(*arguments))


def array(item: Any, name: str, *parameters: Any, slow: bool = False) -> Callable[..., list[Any]]:
    """For a function that returns an array to be freed. Callers leave out its COUNT."""
    function = raw(POINTER(item), name, *parameters, slow=slow)

    def fetch(*arguments: Any) -> list[Any]:
        count = c_size_t()
        items = function(*arguments, count)
        try:
            found: list[Any] = items[:count.value]
            return [plain(each) for each in found] if issubclass(item, ctypes.Structure) else found
        finally:
            free(items)

    return fetch


def listing(count: Callable[..., int], item: Callable[..., T]) -> Callable[..., list[T]]:
    """Joins a function that counts things and one that gives the thing at an index."""
    return lambda *arguments: [item(*arguments, index) for index in range(count(*arguments))]


class Resource:
    """An object of the library's, which lives as long as this does."""

    def __init__(self, address: int, destroy: Callable[..., None]) -> None:
        self._lock = threading.RLock()
        self._busy = False
        self._destroy = destroy
        self.pointer = address

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """Gives `function` the object and the arguments, on one thread at a time."""
        with self._lock:
            if self._busy:
                raise Error("a signal handler or finalizer interrupted a call on the same object")
            # The collector runs every finalizer of a cycle, and another may then revive this.
            if not self.pointer:
                raise StaleError("the object has been freed")
            try:
                self._busy = True
                return function(self.pointer, *arguments)
            finally:
                self._busy = False

    def __del__(self) -> None:
        # At exit, a daemon thread may be in a call that never returns.
        if self._lock.acquire(blocking=False):
            try:
                if not self._busy:
                    address, self.pointer = self.pointer, 0
                    self._destroy(address)
            finally:
                self._lock.release()

    def __reduce__(self) -> NoReturn:
        raise TypeError("cfgkit's objects cannot be pickled or copied; use Module.to_bytes")
