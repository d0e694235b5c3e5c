"""Instructions, and the edits of them."""

from __future__ import annotations

from ctypes import POINTER, c_char_p, c_size_t, c_uint32, c_void_p
from typing import Optional

from . import _native as c
from . import attributes, blocks, debug_info, functions, metadata, types, values
from ._handles import Scope, expect
from ._native import COUNT, ERROR, Handle
from .locations import Location, LocationRecord

_print = c.text("print_instruction", Handle)
_block = c.handle("block_of", Handle)
_operator = c.keyword("operator", Handle)
_ordering = c.keyword("ordering", Handle)
_has_flag = c.truth("has_flag", Handle, c_char_p)
_is_debug = c.truth("is_debug", Handle)
_indices = c.listing(c.number("member_index_count", Handle),
                     c.number("member_index_at", Handle, c_uint32))
_operand_count = c.number("operand_count", Handle)
_operand = c.handle("operand_at", Handle, c_uint32)
_argument_count = c.number("call_argument_count", Handle)
_callee = c.handle("called_function", Handle)
_locations = c.array(LocationRecord, "inlined_locations", Handle, COUNT)
_set_operand = c.truth("set_operand", c_void_p, Handle, c_uint32, Handle, ERROR)
_erase = c.truth("erase", c_void_p, Handle, ERROR)
_insert_call = c.handle("insert_call", c_void_p, Handle, Handle, POINTER(Handle), c_size_t, ERROR)


class Instruction(values.Value):
    """`str` gives its line of assembly. A question that does not fit its opcode has no answer."""

    __slots__ = ("_opcode",)

    # A module has a million of these, so this does no more than it must.
    def __init__(self, scope: Scope, id: int, opcode: str = "") -> None:
        self._scope = scope
        self._id = id
        self._opcode = opcode

    def __str__(self) -> str:
        return self._ask(_print)

    @property
    def opcode(self) -> str:
        """As assembly spells it: "add", "call", "getelementptr"."""
        scope = self._scope
        if scope.changes == scope.owner.changes:
            return self._opcode
        return self._ask(values.opcode_of)

    @property
    def block(self) -> blocks.Block:
        return blocks.Block._of(self._owner, self._ask(_block))

    @property
    def function(self) -> functions.Function:
        return functions.Function._of(self._owner, self._ask(values.function_of))

    @property
    def operator(self) -> str:
        """The predicate of a comparison, "slt", or the operation of an atomicrmw, "xchg"."""
        return self._ask(_operator)

    @property
    def ordering(self) -> str:
        """That of an atomic instruction: "acquire"."""
        return self._ask(_ordering)

    def has_flag(self, flag: str) -> bool:
        """Such as "nsw", "inbounds", "nnan" or "volatile"."""
        return self._ask(_has_flag, c.encode(flag))

    @property
    def alignment(self) -> Optional[int]:
        return self._ask(values.alignment_of) or None

    @property
    def subject_type(self) -> Optional[types.Type]:
        """What an alloca holds or a getelementptr indexes, or a call's function type."""
        return types.Type._if_any(self._owner, self._ask(values.subject_type_of))

    @property
    def indices(self) -> list[int]:
        """Those of an extractvalue or insertvalue."""
        return self._ask(_indices)

    @property
    def incoming(self) -> list[tuple[blocks.Block, values.Value]]:
        """What a phi receives from each predecessor."""
        return list(zip(self.block.predecessors, self.operands)) if self.opcode == "phi" else []

    @property
    def callee(self) -> Optional[functions.Function]:
        """The function that a call is known to call."""
        return functions.Function._if_any(self._owner, self._ask(_callee))

    @property
    def arguments(self) -> list[values.Value]:
        """Those of a call."""
        return self.operands[1:1 + self._ask(_argument_count)]

    @property
    def calling_convention(self) -> str:
        return attributes.calling_convention_of(self)

    @property
    def attributes(self) -> dict[str, str]:
        """Those of a call itself, without its callee's."""
        return attributes.attributes_of(self, attributes.WHOLE)

    @property
    def result_attributes(self) -> dict[str, str]:
        return attributes.attributes_of(self, attributes.RESULT)

    @property
    def parameter_attributes(self) -> list[dict[str, str]]:
        """Those of each argument of a call."""
        return [attributes.attributes_of(self, attributes.FIRST_PARAMETER + index)
                for index in range(self._ask(_argument_count))]

    @property
    def metadata(self) -> dict[str, metadata.Metadata]:
        """Its attachments, such as "tbaa" and "llvm.loop". For "dbg", see `location`."""
        return dict(metadata.attachments_of(self))

    @property
    def location(self) -> Optional[Location]:
        return next(iter(self.inlined_locations), None)

    @property
    def inlined_locations(self) -> list[Location]:
        """Its own place, and then that of each call through which it was inlined."""
        return [Location(**vars(each)) for each in self._ask(_locations)]

    @property
    def is_debug(self) -> bool:
        """Whether it is a debug record, or a call of an `llvm.dbg` intrinsic."""
        return self._ask(_is_debug)

    @property
    def debug_variable(self) -> Optional[debug_info.DebugVariable]:
        """The one that such an instruction is about."""
        return next(iter(debug_info.variables_of(self)), None)

    def set_operand(self, index: int, value: values.Operand) -> None:
        """Replaces `operands[index]` with a value of the same type."""
        count = self._ask(_operand_count)
        if not -count <= expect(index, int) < count:
            raise IndexError(f"the instruction has no operand {index}")
        index %= count
        old = values.Value._of(self._owner, self._ask(_operand, index))
        self._owner.change(_set_operand, self, index, values.as_value(value, old.type))

    def erase(self) -> None:
        """It must not be a terminator, and only debug info may still use it."""
        self._owner.change(_erase, self)

    def insert_call(self, callee: functions.Function, *arguments: values.Operand) -> Instruction:
        """Puts a call before this instruction, with its source location."""
        owner = self._owner
        parameters = expect(callee, functions.Function).value_type.members
        operands = [values.as_value(*pair) for pair in zip(arguments, parameters)]
        operands += [expect(extra, values.Value) for extra in arguments[len(parameters):]]

        def insert(module: int, before: Handle, function: Handle, *handles: Handle) -> Handle:
            array = c.array_of(Handle, list(handles))
            return _insert_call(module, before, function, array, len(handles))

        return Instruction._of(owner, owner.change(insert, self, callee, *operands))
