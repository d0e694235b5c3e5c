"""The two ways in which a graph nests: cycles, and single-entry single-exit regions."""

from __future__ import annotations

from ctypes import POINTER, c_bool, c_uint32, c_void_p
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Hashable, Optional, TypeVar

from . import _native as c
from ._handles import summarize
from ._native import COUNT, ERROR
from .errors import StaleError
from .locations import Location

if TYPE_CHECKING:
    from .graphs import Graph

N = TypeVar("N", bound=Hashable)

_Cycle = c.struct("Cycle", header=c_uint32, parent=c_uint32, depth=c_uint32, is_reducible=c_bool,
                  nodes=c.Nodes)
_Region = c.struct("Region", entry=c_uint32, exit=c_uint32, parent=c_uint32)

_find_cycles = c.pointer("find_cycles", POINTER(c.Graph), ERROR)
_destroy_cycles = c.action("cycles_destroy", c_void_p)
# The nodes are copied only on request, since all cycles together can have quadratically many.
_cycle_at = c.raw(_Cycle, "cycle_at", c_void_p, c_uint32)
_cycles = c.listing(c.number("cycle_count", c_void_p), _cycle_at)
_innermost_cycle = c.number("innermost_cycle", c_void_p, c_uint32)
_entries = c.array(c_uint32, "cycle_entries", c_void_p, c_uint32, COUNT)
_find_regions = c.pointer("find_regions", POINTER(c.Graph), ERROR)
_destroy_regions = c.action("regions_destroy", c_void_p)
_regions = c.listing(c.number("region_count", c_void_p),
                     c.record(_Region, "region_at", c_void_p, c_uint32))
_innermost_region = c.number("innermost_region", c_void_p, c_uint32)


def _nodes_of(nest: int, cycle: int) -> list[int]:
    return list(c.plain(_cycle_at(nest, cycle).nodes))


class _Nest(Generic[N]):
    """What the cycles of one graph share."""

    def __init__(self, graph: Graph[N]) -> None:
        self.graph = graph
        self.native = c.Resource(_find_cycles(graph._native()), _destroy_cycles)

    @cached_property
    def locations(self) -> list[Optional[Location]]:
        return self.graph._loop_locations()

    def numbers(self, cycle: int) -> list[int]:
        self.graph._check()
        return self.native.call(_nodes_of, cycle)


class Cycle(Generic[N]):
    """A natural loop, or an irreducible cycle."""

    def __init__(self, nest: _Nest[N], index: int, record: Any, parent: Optional[Cycle[N]]) -> None:
        self._nest = nest
        self._index = index
        self._header: int = record.header
        self.header: N = nest.graph._nodes[record.header]
        self.depth: int = record.depth  # 1 for an outermost cycle.
        self.is_reducible: bool = record.is_reducible
        self.parent = parent
        self.children: list[Cycle[N]] = []

    def __repr__(self) -> str:
        try:
            header = self._nest.graph._label(self.header)
        except StaleError:
            return "<stale Cycle>"
        return summarize(self, f"at {header}, depth {self.depth}"
                         + ("" if self.is_reducible else ", irreducible"))

    @property
    def nodes(self) -> list[N]:
        """The header first. They include those of nested cycles."""
        return self._nest.graph._named(self._nest.numbers(self._index))

    @property
    def entries(self) -> list[N]:
        """The header, and the other nodes that have a predecessor outside."""
        self._nest.graph._check()
        return self._nest.graph._named(self._nest.native.call(_entries, self._index))

    @property
    def latches(self) -> list[N]:
        """Its nodes that lead to the header."""
        graph = self._nest.graph
        return graph._named(node for node in self._nest.numbers(self._index)
                            if self._header in graph._rows[node])

    @property
    def exits(self) -> list[N]:
        """The nodes outside to which it leads."""
        graph = self._nest.graph
        inside = dict.fromkeys(self._nest.numbers(self._index))
        return graph._named(dict.fromkeys(
            to for node in inside for to in graph._rows[node] if to not in inside))

    @property
    def location(self) -> Optional[Location]:
        """Where the loop's own metadata says that it starts, or else its first line."""
        self._nest.graph._check()
        return self._nest.locations[self._header]


class Cycles(list[Cycle[N]]):
    """Every cycle that the entry reaches, each before those nested in it."""

    def __init__(self, graph: Graph[N]) -> None:
        self._nest = _Nest(graph)
        self._all: list[Cycle[N]] = []
        for index, record in enumerate(self._nest.native.call(_cycles)):
            parent = None if record.parent == c.NONE else self._all[record.parent]
            self._all.append(Cycle(self._nest, index, record, parent))
            if parent:
                parent.children.append(self._all[-1])
        super().__init__(self._all)

    def innermost(self, node: N) -> Optional[Cycle[N]]:
        """The smallest cycle that holds the node."""
        index = self._nest.native.call(_innermost_cycle, self._nest.graph._number(node))
        return None if index == c.NONE else self._all[index]


class Region(Generic[N]):
    """Nodes that edges enter only at `entry`, and leave only for `exit`, which is outside."""

    def __init__(self, entry: N, exit: N, parent: Optional[Region[N]]) -> None:
        self.entry = entry
        self.exit = exit
        self.parent = parent

    def __repr__(self) -> str:
        return summarize(self, f"from {self.entry!r} to {self.exit!r}")


class Regions(list[Region[N]]):
    """Every region, each after the one round it."""

    def __init__(self, graph: Graph[N]) -> None:
        self._graph = graph
        self._native = c.Resource(_find_regions(graph._native()), _destroy_regions)
        self._all: list[Region[N]] = []
        for record in self._native.call(_regions):
            parent = None if record.parent == c.NONE else self._all[record.parent]
            self._all.append(Region(graph._nodes[record.entry], graph._nodes[record.exit], parent))
        super().__init__(self._all)

    def innermost(self, node: N) -> Optional[Region[N]]:
        """The smallest region that holds the node."""
        index = self._native.call(_innermost_region, self._graph._number(node))
        return None if index == c.NONE else self._all[index]
