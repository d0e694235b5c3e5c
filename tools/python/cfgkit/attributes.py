"""The attributes and calling conventions of functions, calls and variables."""

from __future__ import annotations

from ctypes import c_bool, c_uint32, c_uint64

from . import _native as c
from ._handles import Part
from ._native import Handle

WHOLE = c.NONE
RESULT = 0
FIRST_PARAMETER = 1

_Attribute = c.struct("Attribute", name=c.String, value=c.String, number=c_uint64, type=Handle,
                      is_string=c_bool)

_attributes = c.listing(c.number("attribute_count", Handle, c_uint32),
                        c.record(_Attribute, "attribute_at", Handle, c_uint32, c_uint32))
_print = c.text("print_attribute", Handle, c_uint32, c_uint32)
_convention = c.number("calling_convention", Handle)
_convention_name = c.keyword("calling_convention_name", c_uint32)


def attributes_of(part: Part, slot: int) -> dict[str, str]:
    """From each name to its argument as assembly spells it, which for a flag is empty."""
    found = {}
    for index, attribute in enumerate(part._ask(_attributes, slot)):
        if attribute.is_string:
            found[attribute.name] = attribute.value
            continue
        spelling = part._ask(_print, slot, index)
        is_known = attribute.name and spelling.startswith(attribute.name)
        name = attribute.name if is_known else spelling
        argument = spelling[len(name):]
        found[name] = argument[1:-1] if argument.startswith("(") else argument.lstrip()
    return found


def calling_convention_of(part: Part) -> str:
    number = part._ask(_convention)
    return _convention_name(number) or f"cc{number}"
