"""Metadata, with its strings and numbers as Python's."""

from __future__ import annotations

from ctypes import c_int, c_uint32, c_uint64
from typing import Any, Iterator, Union

from . import _native as c
from . import values
from ._handles import Owner, Part
from ._native import Handle

_Attachment = c.struct("Attachment", kind=c.String, node=Handle)
_Field = c.struct("Field", name=c.String, kind=c_int, number=c_uint64, reference=Handle)
_REFERENCE, _UNSIGNED, _SIGNED, _BOOL, _KEYWORD = range(1, 6)

_kind = c.keyword("metadata_kind", Handle)
_string = c.string("metadata_string", Handle)
_value = c.handle("metadata_value", Handle)
_is_distinct = c.truth("metadata_is_distinct", Handle)
_operand_count = c.number("metadata_operand_count", Handle)
_operand = c.handle("metadata_operand_at", Handle, c_uint32)
_fields = c.listing(c.number("field_count", Handle), c.record(_Field, "field_at", Handle, c_uint32))
_print_field = c.text("print_field", Handle, c_uint32)
_print_expression = c.text("print_expression", Handle)
_attachments = c.listing(c.number("attachment_count", Handle),
                         c.record(_Attachment, "attachment_at", Handle, c_uint32))

# A node, a string, a number, another constant or a global, or null. Which of them an operand is
# depends on the file, so a type checker is not asked to tell.
Item = Any


class Metadata(Part):
    """A node. A tuple is a sequence of its operands, and a debug-info node has `fields`."""

    __slots__ = ()
    _KIND = Handle.METADATA

    @property
    def kind(self) -> str:
        """Either "tuple", or a name such as "DISubprogram"."""
        return self._ask(_kind)

    @property
    def is_distinct(self) -> bool:
        return self._ask(_is_distinct)

    @property
    def fields(self) -> dict[str, Item]:
        """By their names in assembly. A keyword is a str, such as "DW_TAG_member"."""
        return {field.name: self._item(index, field)
                for index, field in enumerate(self._ask(_fields))}

    def _item(self, index: int, field: Any) -> Item:
        if field.kind == _REFERENCE:
            return item_of(self._owner, field.reference)
        if field.kind == _KEYWORD:
            return self._ask(_print_field, index)
        if field.kind == _SIGNED:
            return field.number - (field.number >> 63 << 64)
        return bool(field.number) if field.kind == _BOOL else field.number

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return self._ask(_operand_count)

    def __iter__(self) -> Iterator[Item]:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, key: Union[int, slice, str]) -> Item:
        """An operand by its index, or a field by its name."""
        if isinstance(key, str):
            return self.fields[key]
        if isinstance(key, slice):
            return [self[index] for index in range(len(self))[key]]
        return item_of(self._owner, self._ask(_operand, range(len(self))[key]))

    def __str__(self) -> str:
        """Much as in assembly. The nodes that it refers to show only their kind."""
        kind = self.kind
        if kind == "tuple":
            return "!{" + ", ".join(map(_brief, self)) + "}"
        fields = (f"{name}: {_brief(item)}" for name, item in self.fields.items()
                  if item not in (None, 0, "0"))
        return self._ask(_print_expression) or f"!{kind}({', '.join(fields)})"


def _brief(item: Item) -> str:
    if isinstance(item, Metadata):
        return "!{...}" if item.kind == "tuple" else f"!{item.kind}"
    if isinstance(item, values.Value):
        return item.label
    return "null" if item is None else repr(item)


def item_of(owner: Owner, handle: Handle) -> Item:
    node = Metadata._if_any(owner, handle)
    kind = node and node.kind
    if node and kind == "string":
        return node._ask(_string)
    if node and kind == "value":
        value = values.wrap_if_any(owner, node._ask(_value))
        if not isinstance(value, values.Constant) or value.kind != "number":
            return value
        number = value.value
        return value if number is None else number
    return node


def attachments_of(value: Part) -> list[tuple[str, Metadata]]:
    return [(each.kind, Metadata._of(value._owner, each.node)) for each in value._ask(_attachments)]
