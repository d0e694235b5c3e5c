"""What the debug info says of the source. It reads the same in every dialect since LLVM 3.7."""

from __future__ import annotations

from ctypes import c_bool, c_char_p, c_int, c_uint32, c_uint64, c_void_p
from typing import Any, ClassVar, Optional, TypeVar

from . import _native as c
from . import metadata
from ._handles import Owner, Part
from ._native import COUNT, Handle
from .locations import Location, LocationRecord, location_if_any

D = TypeVar("D", bound="DebugNode")

_UNKNOWN = (1 << 64) - 1
_Node = c.struct(
    "DebugNode", kind=c_int, name=c.String, linkage_name=c.String, location=LocationRecord,
    type=Handle, underlying=Handle, subprogram=Handle, type_kind=c_char_p, size_in_bits=c_uint64,
    offset_in_bits=c_uint64, parameter_number=c_uint32, is_declaration=c_bool, is_local=c_bool,
    is_bit_field=c_bool, is_base_class=c_bool)
_Enumerator = c.struct("Enumerator", name=c.String, value=c_uint64, is_unsigned=c_bool,
                       is_too_wide=c_bool)

_describe = c.record(_Node, "describe", Handle)
_qualified_name = c.text("print_qualified_name", Handle)
_print_type = c.text("print_debug_type", Handle)
_subprogram_of = c.handle("subprogram_of", Handle, slow=True)
_variables_of = c.array(Handle, "debug_variables_of", Handle, COUNT, slow=True)
_nodes = c.array(Handle, "debug_nodes", c_void_p, c_int, COUNT, slow=True)
_find_type = c.handle("find_debug_type", c_void_p, c_char_p, slow=True)
_members = c.array(Handle, "debug_members", Handle, COUNT)
_methods = c.array(Handle, "debug_methods", Handle, COUNT)
_enumerators = c.array(_Enumerator, "debug_enumerators", Handle, COUNT)
_dimensions = c.array(c_uint64, "debug_dimensions", Handle, COUNT)
_signature = c.array(Handle, "debug_signature", Handle, COUNT)


def _if_known(number: int) -> Optional[int]:
    return None if number == _UNKNOWN else number


class DebugNode(Part):
    """A view of a metadata node. Wherever a type is None, it is void."""

    __slots__ = ()
    _KIND = Handle.METADATA
    _DEBUG_KIND: ClassVar[int]

    def __str__(self) -> str:
        return self.qualified_name

    @property
    def _record(self) -> Any:
        return self._ask(_describe)

    @property
    def _type(self) -> Optional[DebugType]:
        return DebugType._if_any(self._owner, self._record.type)

    @property
    def name(self) -> str:
        """As the source has it, without mangling."""
        return str(self._record.name)

    @property
    def qualified_name(self) -> str:
        """With the namespaces, types and functions round it: `std::vector<int>::size`."""
        return self._ask(_qualified_name)

    @property
    def location(self) -> Optional[Location]:
        return location_if_any(self._record.location)

    @property
    def node(self) -> metadata.Metadata:
        """For the fields that this view lacks."""
        return metadata.Metadata(self._scope, self._id)


class Subprogram(DebugNode):
    """A function of the source."""

    __slots__ = ()
    _DEBUG_KIND = 1

    @property
    def linkage_name(self) -> str:
        """Empty where it is the same as `name`, as in C."""
        return str(self._record.linkage_name)

    @property
    def type(self) -> Optional[DebugType]:
        return self._type

    @property
    def is_definition(self) -> bool:
        return not self._record.is_declaration

    @property
    def is_local(self) -> bool:
        """Whether other units cannot name it."""
        return bool(self._record.is_local)


class DebugVariable(DebugNode):
    """A global, a local or a parameter."""

    __slots__ = ()
    _DEBUG_KIND = 2

    @property
    def type(self) -> Optional[DebugType]:
        return self._type

    @property
    def parameter_number(self) -> Optional[int]:
        """From 1."""
        return int(self._record.parameter_number) or None

    @property
    def subprogram(self) -> Optional[Subprogram]:
        """The function that declares it, which may have been inlined."""
        return Subprogram._if_any(self._owner, self._record.subprogram)


class DebugType(DebugNode):
    """`str` spells it much as C does. Its lists look through typedefs and qualifiers."""

    __slots__ = ()
    _DEBUG_KIND = 3

    def __str__(self) -> str:
        return self._ask(_print_type)

    @property
    def kind(self) -> str:
        """Such as "basic", "pointer", "typedef", "const", "struct", "union", "enum" or "array"."""
        return str(self._record.type_kind)

    @property
    def size_in_bits(self) -> Optional[int]:
        """None if it is not known, or is known only at run time."""
        return _if_known(self._record.size_in_bits)

    @property
    def is_declaration(self) -> bool:
        """Whether the module has only its name."""
        return bool(self._record.is_declaration)

    @property
    def base(self) -> Optional[DebugType]:
        """What it points to, names or qualifies; an array's element; an enum's integer."""
        return self._type

    @property
    def underlying(self) -> Optional[DebugType]:
        """Itself, without typedefs and qualifiers."""
        return DebugType._if_any(self._owner, self._record.underlying)

    @property
    def members(self) -> list[DebugMember]:
        """What takes room in an object: base classes and fields."""
        return _views(DebugMember, self._owner, self._ask(_members))

    @property
    def methods(self) -> list[Subprogram]:
        return _views(Subprogram, self._owner, self._ask(_methods))

    @property
    def enumerators(self) -> dict[str, Optional[int]]:
        """A value of over 64 bits is None."""
        return {each.name: None if each.is_too_wide else
                each.value - (0 if each.is_unsigned else each.value >> 63 << 64)
                for each in self._ask(_enumerators)}

    @property
    def dimensions(self) -> list[Optional[int]]:
        """An array's lengths."""
        return list(map(_if_known, self._ask(_dimensions)))

    @property
    def signature(self) -> list[Optional[DebugType]]:
        """A function's result, and then its parameters. A last one that is None is `...`."""
        return [DebugType._if_any(self._owner, each) for each in self._ask(_signature)]


class DebugMember(DebugNode):
    """A field or a base class."""

    __slots__ = ()

    @property
    def type(self) -> Optional[DebugType]:
        return self._type

    @property
    def offset_in_bits(self) -> Optional[int]:
        """None if it is known only at run time, as for a virtual base."""
        return _if_known(self._record.offset_in_bits)

    @property
    def size_in_bits(self) -> Optional[int]:
        return _if_known(self._record.size_in_bits)

    @property
    def is_bit_field(self) -> bool:
        return bool(self._record.is_bit_field)

    @property
    def is_base_class(self) -> bool:
        return bool(self._record.is_base_class)


def _views(view: type[D], owner: Owner, handles: list[Handle]) -> list[D]:
    return [view._of(owner, each) for each in handles]


def every(view: type[D], owner: Owner) -> list[D]:
    return _views(view, owner, owner.ask(_nodes, view._DEBUG_KIND))


def find_type(owner: Owner, name: str) -> Optional[DebugType]:
    return DebugType._if_any(owner, owner.ask(_find_type, c.encode(name)))


def subprogram_of(function: Part) -> Optional[Subprogram]:
    return Subprogram._if_any(function._owner, function._ask(_subprogram_of))


def variables_of(value: Part) -> list[DebugVariable]:
    return _views(DebugVariable, value._owner, value._ask(_variables_of))
