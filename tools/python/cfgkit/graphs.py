"""Directed graphs with an entry: a function's, or the caller's own."""

from __future__ import annotations

from ctypes import POINTER, c_double, c_uint32
from typing import (TYPE_CHECKING, Any, Callable, Generic, Hashable, Iterable, Iterator, Mapping,
                    Optional, TypeVar)

from . import _native as c
from . import drawing, trees
from ._handles import summarize
from ._native import COUNT, ERROR
from .cycles import Cycles, Regions
from .dominators import Dominators
from .errors import Error
from .locations import Location

if TYPE_CHECKING:
    import networkx

N = TypeVar("N", bound=Hashable)

_frequencies = c.array(c_double, "node_frequencies", POINTER(c.Graph), POINTER(c_double), COUNT,
                       ERROR)


class Graph(Generic[N]):
    """Made from the successors of each node; a node that is no key has none.

    Any hashable thing but None can be a node. The entry is by default the first key. A NetworkX
    graph is such a mapping too.
    """

    def __init__(self, successors: Mapping[N, Iterable[N]], entry: Optional[N] = None) -> None:
        lists = {node: list(successors[node]) for node in successors}
        if entry is None:
            entry = next(iter(lists), None)
        if entry is None or entry not in lists:
            raise Error("the graph has no entry among its keys")
        numbers = {entry: 0}
        for node in lists:
            numbers.setdefault(node, len(numbers))
        rows = [[numbers.setdefault(each, len(numbers)) for each in lists[node]]
                for node in list(numbers)]
        self._rows = rows + [[] for _ in range(len(numbers) - len(rows))]
        self._numbers = numbers
        self._nodes = list(numbers)

    @property
    def entry(self) -> N:
        return self._nodes[0]

    @property
    def nodes(self) -> list[N]:
        """The entry is first."""
        self._check()
        return list(self._nodes)

    @property
    def edges(self) -> list[tuple[N, N]]:
        return [(node, self._nodes[to]) for node, row in zip(self.nodes, self._rows) for to in row]

    def successors(self, node: N) -> list[N]:
        return self._named(self._rows[self._number(node)])

    def __len__(self) -> int:
        return len(self._nodes)

    def __iter__(self) -> Iterator[N]:
        return iter(self.nodes)

    def __repr__(self) -> str:
        return summarize(self, f"of {len(self)} nodes and {sum(map(len, self._rows))} edges")

    def dominators(self) -> Dominators[N]:
        return Dominators(self, post=False)

    def post_dominators(self) -> Dominators[N]:
        """The exits are the nodes without successors, and a latch of each endless cycle."""
        return Dominators(self, post=True)

    def cycles(self) -> Cycles[N]:
        return Cycles(self)

    def regions(self) -> Regions[N]:
        return Regions(self)

    def frequencies(self, weights: Optional[Mapping[tuple[N, N], float]] = None) -> dict[N, float]:
        """How often each node is estimated to run, for each run of the graph.

        `weights` says how often edges are taken beside the others of their node; one that it leaves
        out has 0. Where all of a node's are 0, the shape of the graph decides.
        """
        known, native = dict(weights or {}), self._native()
        edge_count = sum(native.successor_counts[:native.node_count])
        array = (c_double * edge_count)(*[known.get(edge, 0) for edge in self.edges])
        return dict(zip(self.nodes, _frequencies(native, array)))

    def structurize(self, target: str = "shader", *, convergent: Iterable[N] = (),
                    uniform: Iterable[N] = (), clone_budget: int = 0,
                    max_depth: Optional[int] = None,
                    selector_switch: bool = False) -> trees.Tree[N]:
        """The tree for "shader", "wasm", "r600" or "simt".

        For a GPU, name the nodes at which it matters which lanes are together, and those at which
        all lanes take the same successor. Up to `clone_budget` nodes may be copied, where that is
        cheaper than a selector. At most `max_depth` constructs lie inside each other. With
        `selector_switch`, a test may have more than two arms.
        """
        flags = [0] * len(self)
        for bit, nodes in enumerate((convergent, uniform)):
            for node in nodes:
                flags[self._number(node)] |= 1 << bit
        options = trees.options_for(target, clone_budget, max_depth, selector_switch)
        return trees.tree_of_graph(self, flags, options)

    def to_networkx(self) -> networkx.DiGraph:
        """With the same objects as its nodes. Needs NetworkX."""
        return drawing.to_networkx(self.nodes, self.edges)

    def to_dot(self, label: Optional[Callable[[N], str]] = None) -> str:
        """A picture in Graphviz's language, with the edges that close cycles dashed."""
        nest = self.cycles()
        closing = {(self._numbers[latch], self._numbers[cycle.header])
                   for cycle in nest for latch in cycle.latches}
        return drawing.to_dot(list(map(label or self._label, self.nodes)), self._rows, closing)

    def _draw(self, label: Optional[Callable[[N], str]] = None) -> Optional[str]:
        return drawing.to_svg(self.to_dot(label)) if len(self) <= drawing.MOST_NODES else None

    def _repr_svg_(self) -> Optional[str]:
        return self._draw()

    def _check(self) -> None:
        """Raises if the nodes have gone stale."""

    def _label(self, node: N) -> str:
        return str(node)

    def _loop_locations(self) -> list[Optional[Location]]:
        """For each node that heads a cycle, where that starts in the source."""
        return [None] * len(self)

    def _number(self, node: N) -> int:
        self._check()
        if node not in self._numbers:
            raise Error(f"{node!r} is not in the graph")
        return self._numbers[node]

    def _node(self, number: int) -> Optional[N]:
        return None if number == c.NONE else self._nodes[number]

    def _named(self, numbers: Iterable[int]) -> list[N]:
        return [self._nodes[number] for number in numbers]

    def _native(self, flags: Optional[list[int]] = None) -> Any:
        self._check()
        rows = self._rows
        return c.Graph(len(rows), c.array_of(c_uint32, list(map(len, rows))),
                       c.array_of(c_uint32, [to for row in rows for to in row]),
                       (c_uint32 * len(rows))(*flags) if flags else None)
