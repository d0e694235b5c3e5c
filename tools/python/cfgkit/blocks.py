"""Basic blocks. Their contents are fetched in bulk, since a call of the library is slow."""

from __future__ import annotations

from array import array
from ctypes import c_uint32
from itertools import count, repeat, takewhile
from typing import Iterator, Optional

from . import _native as c
from . import functions, instructions, values
from ._handles import Owner, Part, Scope
from ._native import COUNT, Handle
from .locations import Location, LocationRecord, location_if_any

_name = c.string("block_name", Handle)
_label = c.text("print_label", Handle)
_index = c.number("block_index", Handle)
_location = c.record(LocationRecord, "block_location", Handle)
_block_at = c.handle("block_at", Handle, c_uint32)
_with_records = c.listing(c.number("instruction_count", Handle),
                          c.handle("instruction_at", Handle, c_uint32))
_outline_function = c.array(c_uint32, "outline_function", Handle, COUNT)
_outline_block = c.array(c_uint32, "outline_block", Handle, COUNT)

_OPCODES = list(takewhile(bool, map(c.keyword("opcode_name", c_uint32), count())))

# A block's words start with its id and these three numbers.
_INSTRUCTIONS, _SUCCESSORS, _PREDECESSORS, _HEADER_SIZE = range(1, 5)


class Outline(Scope):
    """A scope with what cfgkit_outline_function or cfgkit_outline_block gave."""

    __slots__ = ("words", "starts")

    def __init__(self, owner: Owner, block: Handle, words: list[int]) -> None:
        """Only for use during the call that gave the words."""
        super().__init__(owner, block)
        self.changes = owner.changes
        self.words = array("I", words)
        self.starts: dict[int, int] = {}  # By the id of each block, in order.
        start = 0
        while start < len(words):
            self.starts[words[start]] = start
            start += (_HEADER_SIZE + 2 * words[start + _INSTRUCTIONS] + words[start + _SUCCESSORS]
                      + words[start + _PREDECESSORS])


def outline_of(function: functions.Function) -> Outline:
    return function._ask(
        lambda handle: Outline(function._owner, _block_at(handle, 0), _outline_function(handle)))


class Block(Part):
    """Iterating gives its instructions, and `str` its assembly."""

    __slots__ = ()
    _KIND = Handle.BLOCK

    def _fetch(self, handle: Handle) -> Outline:
        return Outline(self._owner, handle, _outline_block(handle))

    def _find(self) -> tuple[Outline, int]:
        """An outline that is up to date, and where this block starts in it."""
        scope = self._scope
        if not (isinstance(scope, Outline) and scope.changes == scope.owner.changes
                and self._id in scope.starts):
            scope = self._scope = self._ask(self._fetch)
        return scope, scope.starts[self._id]

    def _neighbours(self, which: int) -> list[Block]:
        outline, start = self._find()
        words = outline.words
        first = start + _HEADER_SIZE + 2 * words[start + _INSTRUCTIONS]
        if which == _PREDECESSORS:
            first += words[start + _SUCCESSORS]
        return [Block(outline, id) for id in words[first:first + words[start + which]]]

    def __iter__(self) -> Iterator[instructions.Instruction]:
        return iter(self.instructions)

    def __str__(self) -> str:
        return "\n  ".join([self.label[1:] + ":", *map(str, self)])

    def _summary(self) -> str:
        return f"{self.label} of {self.function.label}"

    @property
    def name(self) -> str:
        """Empty if it has none."""
        return self._ask(_name)

    @property
    def label(self) -> str:
        """As assembly spells it: `%for.body`, `%7`."""
        return self._ask(_label)

    @property
    def index(self) -> int:
        """Its position in `function.blocks`."""
        return self._ask(_index)

    @property
    def function(self) -> functions.Function:
        return functions.Function._of(self._owner, self._ask(values.function_of))

    @property
    def location(self) -> Optional[Location]:
        """That of its first instruction that has a line."""
        return location_if_any(self._ask(_location))

    @property
    def successors(self) -> list[Block]:
        """As the terminator names them, so a block may come twice. A switch's default is first."""
        return self._neighbours(_SUCCESSORS)

    @property
    def predecessors(self) -> list[Block]:
        """One for each incoming edge."""
        return self._neighbours(_PREDECESSORS)

    @property
    def terminator(self) -> instructions.Instruction:
        outline, start = self._find()
        size = outline.words[start + _INSTRUCTIONS]
        last = start + _HEADER_SIZE + size - 1
        return instructions.Instruction(
            outline, outline.words[last], _OPCODES[outline.words[last + size]])

    @property
    def debug_records(self) -> list[instructions.Instruction]:
        """Such as `#dbg_value`, whose opcode is "#dbg". They are not among `instructions`."""
        every = map(instructions.Instruction._of, repeat(self._owner), self._ask(_with_records))
        return [each for each in every if each.opcode == "#dbg"]

    @property
    def instructions(self) -> list[instructions.Instruction]:
        """Phis come first, and the terminator last."""
        outline, start = self._find()
        words = outline.words
        size = words[start + _INSTRUCTIONS]
        first = start + _HEADER_SIZE
        opcodes = map(_OPCODES.__getitem__, words[first + size:first + 2 * size])
        ids = words[first:first + size]
        return list(map(instructions.Instruction, repeat(outline), ids, opcodes))
