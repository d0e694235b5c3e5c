"""What the objects that stand for parts of a module share."""

from __future__ import annotations

import warnings
from ctypes import c_void_p
from typing import Any, Callable, ClassVar, Optional, TypeVar

from . import _native as c
from ._native import Handle
from .errors import Error, ModuleWarning, StaleError

R = TypeVar("R")
P = TypeVar("P", bound="Part")

_destroy = c.action("module_destroy", c_void_p, slow=True)
_is_stale = c.truth("handle_is_stale", Handle)
_warnings = c.keyword("warnings", c_void_p)
_is_emptied = c.truth("module_is_emptied", c_void_p)

_LONGEST_REPR = 100


class Owner(c.Resource):
    """A module in the library. Its parts keep it alive."""

    def __init__(self, pointer: int, name: str) -> None:
        super().__init__(pointer, _destroy)
        self.name = name
        self._warned = 0
        # What was fetched in bulk is true as long as this stays the same.
        self.changes = 0

    def ask(self, function: Callable[..., R], *arguments: Any) -> R:
        """Gives `function` the module and the arguments, with handles in the place of parts."""
        def invoke(pointer: int) -> R:
            if _is_emptied(pointer):
                raise StaleError("a pass failed and left the module empty; load it again")
            handles = [self._handle(each) if isinstance(each, Part) else each for each in arguments]
            return function(pointer, *handles)

        return self.call(invoke)

    def change(self, function: Callable[..., R], *arguments: Any) -> R:
        def counted(*converted: Any) -> R:
            self.changes += 1
            return function(*converted)

        return self.ask(counted, *arguments)

    def warn(self, stacklevel: int) -> None:
        """Issues the warnings that are new. Level 1 is the caller."""
        def take(pointer: int) -> list[str]:
            lines = _warnings(pointer).splitlines()
            first, self._warned = self._warned, len(lines)
            return lines[first:]

        for line in self.ask(take):
            warnings.warn(f"{self.name}: {line}", ModuleWarning, stacklevel=stacklevel + 1)

    def _handle(self, part: Part) -> Handle:
        scope = part._scope
        if scope.owner is not self:
            raise Error(f"the {type(part).__name__} belongs to another module")
        handle = Handle(self.pointer, scope.function, part._id, part._KIND, scope.generation)
        if _is_stale(handle):
            raise StaleError(
                f"the {type(part).__name__} has been erased, or a pass has run since it was found")
        return handle


class Scope:
    """Where ids mean something: one function between two passes, or the module's tables."""

    __slots__ = ("owner", "function", "generation", "changes")

    def __init__(self, owner: Owner, handle: Handle) -> None:
        self.owner = owner
        self.function: int = handle.function
        self.generation: int = handle.generation
        # If anything was fetched with it, `Owner.changes` at that time.
        self.changes = -1


class Part:
    """A part of a module. Two objects for the same part are equal."""

    __slots__ = ("_scope", "_id")
    _KIND: ClassVar[int]

    def __init__(self, scope: Scope, id: int) -> None:
        if not isinstance(scope, Scope):
            raise TypeError(f"a {type(self).__name__} can only come from a module")
        self._scope = scope
        self._id = id

    @classmethod
    def _of(cls: type[P], owner: Owner, handle: Handle) -> P:
        return cls(Scope(owner, handle), handle.id)

    @classmethod
    def _if_any(cls: type[P], owner: Owner, handle: Handle) -> Optional[P]:
        return cls._of(owner, handle) if handle.module else None

    @property
    def _owner(self) -> Owner:
        return self._scope.owner

    def _ask(self, function: Callable[..., R], *arguments: Any) -> R:
        """Gives `function` this part's handle and the arguments."""
        return self._scope.owner.ask(lambda _, *converted: function(*converted), self, *arguments)

    def _check(self) -> None:
        self._ask(bool)

    @property
    def is_stale(self) -> bool:
        """Whether a pass or an edit has ended its life, so that every question raises."""
        try:
            self._check()
        except StaleError:
            return True
        return False

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Part):
            return NotImplemented
        mine, theirs = self._scope, other._scope
        return (self._id == other._id and self._KIND == other._KIND and mine.owner is theirs.owner
                and mine.function == theirs.function and mine.generation == theirs.generation)

    def __hash__(self) -> int:
        return self._id + (self._scope.function << 20)

    def _summary(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        try:
            return summarize(self, self._summary())
        except StaleError:
            return f"<stale {type(self).__name__}>"


def summarize(subject: object, summary: str) -> str:
    """A `repr` of one short line."""
    line = " ".join(summary.split()).encode("utf-8", "backslashreplace").decode()
    if len(line) > _LONGEST_REPR:
        line = line[:_LONGEST_REPR - 3] + "..."
    return f"<{type(subject).__name__} {line}>"


def expect(value: object, kind: type[R]) -> R:
    if not isinstance(value, kind):
        raise TypeError(f"expected {kind.__name__}, not {type(value).__name__}")
    return value


def unsigned(value: int, what: str) -> int:
    """ctypes would wrap a number that is out of range."""
    if not 0 <= expect(value, int) < c.NONE:
        raise Error(f"{value} is out of range for {what}")
    return value
