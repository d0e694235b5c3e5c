"""The types of values."""

from __future__ import annotations

import struct
from ctypes import POINTER, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Optional, Union

from . import _native as c
from . import values
from ._handles import Part, expect
from ._native import ERROR, Handle
from .errors import Error

_KINDS = ("", "void", "integer", "float", "pointer", "array", "vector", "scalable_vector", "struct",
          "function", "target_extension", "other", "byte")
# The formats that Python's floats convert to and from.
FLOAT_FORMATS = {"half": "<e", "float": "<f", "double": "<d"}

_kind = c.number("type_kind_of", Handle)
_name = c.string("type_name", Handle)
_bits = c.number("type_bits", Handle)
_address_space = c.number("type_address_space", Handle)
_element = c.handle("type_element", Handle)
_length = c.number("type_length", Handle, of=c_uint64)
_member_count = c.number("type_member_count", Handle)
_members = c.listing(_member_count, c.handle("type_member_at", Handle, c_uint32))
_offsets = c.listing(_member_count, c.number("type_field_offset", Handle, c_uint32, of=c_uint64))
_is_variadic = c.truth("type_is_variadic", Handle)
_size = c.number("type_size", Handle, of=c_uint64)
_alignment = c.number("type_alignment", Handle, of=c_uint64)
_print = c.text("print_type", Handle)
_make_number = c.handle("make_number", c_void_p, Handle, POINTER(c_uint64), c_size_t, ERROR)
_make_zero = c.handle("make_zero", c_void_p, Handle, ERROR)
_make_poison = c.handle("make_poison", c_void_p, Handle, ERROR)


class Type(Part):
    """A type of the IR. `str` spells it as assembly does."""

    __slots__ = ()
    _KIND = Handle.TYPE

    def __str__(self) -> str:
        return self._ask(_print)

    @property
    def kind(self) -> str:
        """Such as "integer", "float", "pointer", "array", "vector", "struct" or "function"."""
        return _KINDS[self._ask(_kind)]

    @property
    def name(self) -> str:
        """That of a struct, or a keyword such as "double"."""
        return self._ask(_name)

    @property
    def bits(self) -> int:
        """The width of an integer or float."""
        return self._ask(_bits)

    @property
    def address_space(self) -> int:
        return self._ask(_address_space)

    @property
    def element(self) -> Optional[Type]:
        """That of an array or vector, a function's result, or what a typed pointer points to."""
        return Type._if_any(self._owner, self._ask(_element))

    @property
    def length(self) -> int:
        """That of an array or vector."""
        return self._ask(_length)

    @property
    def members(self) -> list[Type]:
        """The fields of a struct, or the parameters of a function."""
        return [Type._of(self._owner, each) for each in self._ask(_members)]

    @property
    def is_variadic(self) -> bool:
        return self._ask(_is_variadic)

    @property
    def alignment(self) -> Optional[int]:
        """In bytes, by the module's data layout. None if it has no fixed size."""
        return self._ask(_alignment) or None

    @property
    def size(self) -> Optional[int]:
        """The distance in bytes between the elements of an array of it."""
        return self._ask(_size) if self.alignment else None

    @property
    def offsets(self) -> list[int]:
        """In bytes, of each field of a struct that has a fixed size."""
        return self._ask(_offsets) if self.kind == "struct" and self.alignment else []

    def constant(self, number: Union[int, float]) -> values.Constant:
        """A new constant of this integer or float type."""
        bits = self.bits
        if self.kind == "float" and self.name in FLOAT_FORMATS:
            packed = struct.pack(FLOAT_FORMATS[self.name], float(number))
            number = int.from_bytes(packed, "little")
        elif self.kind != "integer":
            raise Error(f"a Python number cannot become a constant of type {self}")
        number = expect(number, int)
        if not -(1 << bits - 1) <= number < 1 << bits:
            raise Error(f"the number does not fit in {self}")
        count = (bits + 63) // 64
        data = (number % (1 << bits)).to_bytes(8 * count, "little")
        words = c.array_of(c_uint64, list(struct.unpack(f"<{count}Q", data)))
        return values.Constant._of(self._owner, self._owner.ask(_make_number, self, words, count))

    def zero(self) -> values.Constant:
        """Zero, null or zeroinitializer."""
        return values.Constant._of(self._owner, self._owner.ask(_make_zero, self))

    def poison(self) -> values.Constant:
        """Poison, or in a dialect that lacks it, undef."""
        return values.Constant._of(self._owner, self._owner.ask(_make_poison, self))
