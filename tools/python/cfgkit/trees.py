"""Structured control flow: the tree that a back end emits."""

from __future__ import annotations

from ctypes import POINTER, c_bool, c_char_p, c_int, c_uint32, c_void_p
from typing import TYPE_CHECKING, Any, Generic, Hashable, Iterator, Optional, TypeVar

from . import _native as c
from ._handles import summarize, unsigned
from ._native import ERROR, Handle
from .errors import Error, StaleError

if TYPE_CHECKING:
    from .blocks import Block
    from .functions import FlowGraph, Function
    from .graphs import Graph

N = TypeVar("N", bound=Hashable)

_OPS = ("", "block", "test", "arm", "loop", "continuing", "scope", "break", "continue", "return",
        "set")
_Node = c.struct("TreeNode", op=c_int, block=c_uint32, label=c_uint32, selector=c_uint32,
                 low=c_uint32, high=c_uint32, parent=c_uint32, end=c_uint32)
_Options = c.struct("TreeOptions", target=c_char_p, clone_budget=c_uint32, max_depth=c_uint32,
                    selector_switch=c_bool)
_Construct = c.struct("Construct", kind=c_char_p, header=c_uint32, merge=c_uint32,
                      continue_target=c_uint32)

_of_graph = c.pointer("structurize_graph_with", POINTER(c.Graph), POINTER(_Options), ERROR)
_of_function = c.pointer("structurize_function_with", Handle, POINTER(_Options), ERROR)
_rewrite = c.pointer("rewrite_function", c_void_p, Handle, POINTER(_Options), c_bool, ERROR)
_constructs = c.listing(c.number("construct_count", c_void_p),
                        c.record(_Construct, "construct_at", c_void_p, c_uint32))
_destroy = c.action("tree_destroy", c_void_p)
_nodes = c.listing(c.number("tree_size", c_void_p),
                   c.record(_Node, "tree_node_at", c_void_p, c_uint32))
_print = c.text("tree_print", c_void_p)


class TreeNode(Generic[N]):
    """One statement. `op` says which, and so which other fields it has:

    block       Runs `node`. If that has several distinct successors, the children are their arms.
    test        Runs the arm whose `values` hold `selector`; the last arm needs no comparison.
    arm         One way out of its parent: to the successor `node`, or for the `values`.
    loop        Repeats its children.
    continuing  The end of a loop's body, where `continue` goes.
    scope       Runs its children once.
    break       Leaves `target`.
    continue    Restarts `target`.
    return      Leaves the function.
    set         Assigns `values[0]` to the integer variable numbered `selector`.
    """

    def __init__(self, graph: Graph[N], record: Any, earlier: list[TreeNode[N]]) -> None:
        self.op = _OPS[record.op]
        self.parent = None if record.parent == c.NONE else earlier[record.parent]
        self.children: list[TreeNode[N]] = []
        self.target = earlier[record.label] if self.op in ("break", "continue") else None
        tests = self.op == "arm" and self.parent is not None and self.parent.op == "test"
        self.node = graph._node(record.block) if self.op in ("block", "arm") and not tests else None
        self.selector: Optional[int] = record.selector if self.op in ("set", "test") else None
        high = record.high if tests else record.low
        self.values = range(record.low, high + 1) if tests or self.op == "set" else range(0)

    def __repr__(self) -> str:
        detail = self.values if self.node is None else self.node
        return summarize(self, self.op if detail == range(0) else f"{self.op} {detail!r}")


class Construct(Generic[N]):
    """A "branch", "loop" or "scope". A place is None if control never gets there."""

    def __init__(self, graph: Graph[N], record: Any) -> None:
        self.kind: str = record.kind
        self.header: N = graph._nodes[record.header]
        self.merge = graph._node(record.merge)
        self.continue_target = graph._node(record.continue_target)

    def __repr__(self) -> str:
        return summarize(self, f"{self.kind} at {self.header!r}")


class Tree(Generic[N]):
    """Iterating gives every TreeNode in preorder, and `str` pseudo-code.

    There, node number n of the graph is `bn`.
    """

    def __init__(self, graph: Graph[N], native: c.Resource) -> None:
        self.graph = graph
        self.body: list[TreeNode[N]] = []  # The outermost nodes.
        # Outermost first. Only the tree of a rewritten function has any.
        self.constructs = [Construct(graph, each) for each in native.call(_constructs)]
        self._native = native
        self._nodes: list[TreeNode[N]] = []
        for record in native.call(_nodes):
            node = TreeNode(graph, record, self._nodes)
            (node.parent.children if node.parent else self.body).append(node)
            self._nodes.append(node)

    def __iter__(self) -> Iterator[TreeNode[N]]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)

    def __str__(self) -> str:
        return self._native.call(_print)

    def __repr__(self) -> str:
        return summarize(self, f"of {len(self)} nodes")


def options_for(target: str, clone_budget: int, max_depth: Optional[int],
                selector_switch: bool) -> object:
    if max_depth == 0:
        raise Error("max_depth must be at least 1")
    return _Options(c.encode(target), unsigned(clone_budget, "clone_budget"),
                    unsigned(max_depth or 0, "max_depth"), bool(selector_switch))


def tree_of_graph(graph: Graph[N], flags: list[int], options: object) -> Tree[N]:
    return Tree(graph, c.Resource(_of_graph(graph._native(flags), options), _destroy))


def tree_of_function(graph: FlowGraph, options: object) -> Tree[Block]:
    return Tree(graph, c.Resource(graph._ask(_of_function, options), _destroy))


def rewrite(function: Function, options: object, unique_blocks: bool) -> Tree[Block]:
    owner = function._owner

    def rewrite_and_count(*arguments: Any) -> tuple[c.Resource, int]:
        return c.Resource(_rewrite(*arguments), _destroy), owner.changes

    native, changes = owner.change(rewrite_and_count, function, options, bool(unique_blocks))
    graph = function.graph()
    if owner.changes != changes:
        raise StaleError("another thread changed the module before its tree was read")
    owner.warn(stacklevel=3)
    return Tree(graph, native)
