"""What instructions take as operands: arguments, constants and globals."""

from __future__ import annotations

import struct
from ctypes import c_uint32, c_uint64, c_void_p
from functools import cache, partial
from typing import NamedTuple, Optional, Union

from . import _native as c
from . import attributes, debug_info, metadata, types
from ._handles import Owner, Part, expect
from ._native import COUNT, ERROR, Handle

_KINDS = ("", "function", "variable", "alias", "ifunc", "argument", "instruction", "metadata",
          "number", "zero", "undef", "poison", "data", "aggregate", "expression", "block_address",
          "inline_asm", "other")

_kind = c.number("kind_of", Handle)
_type = c.handle("type_of", Handle)
_name = c.string("name_of", Handle)
_label = c.text("print_operand", Handle)
_operands = c.listing(c.number("operand_count", Handle), c.handle("operand_at", Handle, c_uint32))
_uses = c.array(c.struct("Use", user=Handle, operand=c_uint32), "uses", Handle, COUNT, slow=True)
_replace_uses = c.truth("replace_uses", c_void_p, Handle, Handle, ERROR)
function_of = c.handle("handle_function", Handle)
opcode_of = c.keyword("opcode", Handle)
alignment_of = c.number("alignment", Handle, of=c_uint64)
subject_type_of = c.handle("subject_type", Handle)
_word = c.number("number_word", Handle, c_uint32, of=c_uint64)
_bytes = c.raw(c.String, "constant_bytes", Handle)
_addressed_block = c.handle("addressed_block", Handle)
_as_metadata = c.handle("as_metadata", Handle)
_linkage = c.keyword("linkage", Handle)
_visibility = c.keyword("visibility", Handle)
_section = c.string("section", Handle)
_comdat = c.string("comdat", Handle)
_is_declaration = c.truth("is_declaration", Handle)
_is_constant = c.truth("is_constant_variable", Handle)


class Use(NamedTuple):
    user: instructions.Instruction
    operand: int  # An index into `user.operands`.


class Value(Part):
    """Anything that can be an operand."""

    __slots__ = ()
    _KIND = Handle.VALUE

    def __str__(self) -> str:
        return f"{self.type} {self.label}"

    @property
    def kind(self) -> str:
        """Such as "function", "argument" or "instruction", or which kind of constant it is."""
        return _KINDS[self._ask(_kind)]

    @property
    def name(self) -> str:
        """Empty if it has none."""
        return self._ask(_name)

    @property
    def label(self) -> str:
        """As assembly spells it where it is used: `%x`, `%5`, `@f`, `42`."""
        return self._ask(_label)

    @property
    def type(self) -> types.Type:
        return types.Type._of(self._owner, self._ask(_type))

    @property
    def operands(self) -> list[Value]:
        """Blocks are none. A call's first is its callee, and a store's its address."""
        owner = self._owner
        return self._ask(lambda handle: [_typed(owner, each) for each in _operands(handle)])

    @property
    def uses(self) -> list[Use]:
        """Where instructions have this instruction, argument or global as an operand."""
        return [Use(instructions.Instruction._of(self._owner, use.user), use.operand)
                for use in self._ask(_uses)]

    @property
    def users(self) -> list[instructions.Instruction]:
        return list(dict.fromkeys(use.user for use in self.uses))

    def replace_uses(self, replacement: Operand) -> None:
        """Makes every user of this instruction or argument use `replacement` instead."""
        self._owner.change(_replace_uses, self, as_value(replacement, self.type))


# A number stands for a constant of the type that is needed.
Operand = Union[Value, int, float]


def as_value(operand: Operand, needed: types.Type) -> Value:
    return needed.constant(operand) if isinstance(operand, (int, float)) else expect(operand, Value)


class Argument(Value):
    __slots__ = ()

    @property
    def function(self) -> functions.Function:
        return functions.Function._of(self._owner, self._ask(function_of))


class MetadataValue(Value):
    """An operand of type `metadata`."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"metadata {self.metadata!r}"

    @property
    def metadata(self) -> metadata.Item:
        """None for a `!DIArgList`, whose values are the last operands of its user."""
        return metadata.item_of(self._owner, self._ask(_as_metadata))


def _copy_bytes(constant: Handle) -> bytes:
    found = _bytes(constant)
    return c.bytes_at(found.data, found.size)


class Constant(Value):
    """Equal constants need not be the same object, so compare their `value` or their `str`."""

    __slots__ = ()

    @property
    def value(self) -> Union[int, float, bytes, None]:
        """A number, with its sign; or the bytes of a string, array or inline assembly."""
        kind = self.kind
        if kind in ("data", "inline_asm"):
            return self._ask(_copy_bytes)
        scalar = self.type
        if kind != "number" or scalar.kind not in ("integer", "float"):
            return None
        bits = scalar.bits
        data = b"".join(self._ask(_word, index).to_bytes(8, "little")
                        for index in range((bits + 63) // 64))
        if scalar.kind == "float":
            layout = types.FLOAT_FORMATS.get(scalar.name)
            return float(struct.unpack_from(layout, data)[0]) if layout else None
        number = int.from_bytes(data, "little")
        return bool(number) if bits == 1 else number - (number >> bits - 1 << bits)

    @property
    def opcode(self) -> str:
        """That of a constant expression, and else empty."""
        return self._ask(opcode_of)

    @property
    def block(self) -> Optional[blocks.Block]:
        """The one that a block address stands for."""
        return blocks.Block._if_any(self._owner, self._ask(_addressed_block))


class Global(Value):
    """A function, variable, alias or ifunc. It outlives passes."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{self.label}: {self.linkage} {self.value_type}"

    @property
    def linkage(self) -> str:
        """As assembly spells it: "external", "internal", "linkonce_odr"."""
        return self._ask(_linkage)

    @property
    def visibility(self) -> str:
        """One of "default", "hidden" and "protected"."""
        return self._ask(_visibility)

    @property
    def section(self) -> str:
        return self._ask(_section)

    @property
    def comdat(self) -> str:
        return self._ask(_comdat)

    @property
    def alignment(self) -> Optional[int]:
        return self._ask(alignment_of) or None

    @property
    def is_declaration(self) -> bool:
        return self._ask(_is_declaration)

    @property
    def value_type(self) -> types.Type:
        """What it holds, or a function's signature. Its `type` is a pointer."""
        return types.Type._of(self._owner, self._ask(subject_type_of))

    @property
    def attributes(self) -> dict[str, str]:
        """Such as {"nounwind": "", "memory": "read", "target-cpu": "gfx90a"}."""
        return attributes.attributes_of(self, attributes.WHOLE)

    @property
    def attachments(self) -> list[tuple[str, metadata.Metadata]]:
        """Its metadata, by kind. A kind may repeat."""
        return metadata.attachments_of(self)

    @property
    def debug_variables(self) -> list[debug_info.DebugVariable]:
        """The source's variables that this one holds, or that this function has."""
        return debug_info.variables_of(self)


class Variable(Global):
    __slots__ = ()

    @property
    def is_constant(self) -> bool:
        return self._ask(_is_constant)

    @property
    def initializer(self) -> Optional[Value]:
        return next(iter(self.operands), None)


class Alias(Global):
    """An alias or an ifunc."""

    __slots__ = ()

    @property
    def target(self) -> Value:
        """The aliasee, or the resolver."""
        return self.operands[0]


@cache
def class_of(kind: int) -> type[Value]:
    return {
        "function": functions.Function, "variable": Variable, "alias": Alias, "ifunc": Alias,
        "argument": Argument, "instruction": instructions.Instruction, "metadata": MetadataValue,
    }.get(_KINDS[kind], Constant)


def _typed(owner: Owner, handle: Handle) -> Value:
    """Only for use during a call."""
    return class_of(_kind(handle))._of(owner, handle)


def wrap(owner: Owner, handle: Handle) -> Value:
    return Value._of(owner, handle)._ask(partial(_typed, owner))


def wrap_if_any(owner: Owner, handle: Handle) -> Optional[Value]:
    return wrap(owner, handle) if handle.module else None


# Last, since they derive from the classes above.
from . import blocks, functions, instructions  # noqa: E402
