"""Dominators, post-dominators and their frontiers."""

from __future__ import annotations

from ctypes import POINTER, c_uint32, c_void_p
from typing import TYPE_CHECKING, Generic, Hashable, Iterable, Optional, TypeVar

from . import _native as c
from . import drawing
from ._handles import summarize
from ._native import ERROR

if TYPE_CHECKING:
    import networkx

    from .graphs import Graph

N = TypeVar("N", bound=Hashable)

_find = c.pointer("find_dominators", POINTER(c.Graph), ERROR)
_find_post = c.pointer("find_post_dominators", POINTER(c.Graph), ERROR)
_destroy = c.action("dominators_destroy", c_void_p)
_immediate = c.number("immediate_dominator", c_void_p, c_uint32)
_common = c.number("common_dominator", c_void_p, c_uint32, c_uint32)
_dominates = c.truth("dominates", c_void_p, c_uint32, c_uint32)
_children = c.nodes("dominator_children", c_void_p, c_uint32)
_frontier = c.nodes("frontier", c_void_p, c_uint32, slow=True)
_iterated = c.nodes("iterated_frontier", c_void_p, c.Nodes, slow=True)


class Dominators(Generic[N]):
    """A tree of dominators or of post-dominators. It lacks what the entry cannot reach."""

    def __init__(self, graph: Graph[N], *, post: bool) -> None:
        self.graph = graph
        self._tree = c.Resource((_find_post if post else _find)(graph._native()), _destroy)

    def __repr__(self) -> str:
        return summarize(self, f"of {len(self.graph)} nodes")

    def idom(self, node: N) -> Optional[N]:
        """The immediate dominator; None for a root, or a node that is not in the tree."""
        return self.graph._node(self._tree.call(_immediate, self.graph._number(node)))

    def children(self, node: N) -> list[N]:
        """Those that it immediately dominates."""
        return self.graph._named(self._tree.call(_children, self.graph._number(node)))

    def dominates(self, dominator: N, node: N) -> bool:
        """A node in the tree dominates itself."""
        return self._tree.call(_dominates, *map(self.graph._number, (dominator, node)))

    def common(self, a: N, b: N) -> Optional[N]:
        """The nearest node that dominates both."""
        return self.graph._node(self._tree.call(_common, *map(self.graph._number, (a, b))))

    def frontier(self, node: N) -> list[N]:
        """Its dominance frontier. With post-dominators, the branches that decide if it runs."""
        return self.graph._named(self._tree.call(_frontier, self.graph._number(node)))

    def iterated_frontier(self, nodes: Iterable[N]) -> list[N]:
        """Where a variable that is set in these nodes needs phis."""
        numbers = c.nodes_of([self.graph._number(node) for node in nodes])
        return self.graph._named(self._tree.call(_iterated, numbers))

    def to_networkx(self) -> networkx.DiGraph:
        """With an edge from each node to those that it immediately dominates."""
        nodes = [node for node in self.graph if self.dominates(node, node)]
        return drawing.to_networkx(
            nodes, [(node, child) for node in nodes for child in self.children(node)])
