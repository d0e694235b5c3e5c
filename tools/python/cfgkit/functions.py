"""Functions, and the ways in to their analyses."""

from __future__ import annotations

from ctypes import c_bool, c_double, c_uint32
from typing import TYPE_CHECKING, Any, Callable, Iterator, NamedTuple, Optional, TypeVar

from . import _native as c
from . import attributes, blocks, debug_info, gpu, trees, values
from ._handles import Scope, expect
from ._native import COUNT, ERROR, Handle
from .cycles import Cycles, Regions
from .dominators import Dominators
from .errors import Error
from .graphs import Graph
from .locations import Location, LocationRecord, location_if_any

if TYPE_CHECKING:
    import networkx

    from .blocks import Block
    from .instructions import Instruction

T = TypeVar("T")

# A larger function draws only the names of its blocks.
_MOST_LINES_DRAWN = 300

_Size = c.struct("Size", blocks=c_uint32, instructions=c_uint32, cyclomatic_complexity=c_uint32,
                 cycles=c_uint32, loop_depth=c_uint32, is_irreducible=c_bool)

_print = c.text("print_function", Handle, ERROR)
_arguments = c.listing(c.number("argument_count", Handle),
                       c.handle("argument_at", Handle, c_uint32))
_block_count = c.number("block_count", Handle)
_measure = c.record(_Size, "measure", Handle, slow=True)
_loop_locations = c.array(LocationRecord, "loop_locations", Handle, COUNT, slow=True)
_frequencies = c.array(c_double, "block_frequencies", Handle, COUNT, ERROR)


class Size(NamedTuple):
    blocks: int
    instructions: int  # Without debug instructions.
    cyclomatic_complexity: int
    cycles: int
    loop_depth: int
    is_irreducible: bool


class Function(values.Global):
    """Iterating gives its blocks, and `str` its assembly. In a notebook, it draws itself."""

    __slots__ = ("_outline",)

    def __init__(self, scope: Scope, id: int) -> None:
        super().__init__(scope, id)
        self._outline: Optional[tuple[blocks.Outline, list[Block]]] = None

    def __str__(self) -> str:
        return self._ask(_print)

    def _summary(self) -> str:
        count = self._ask(_block_count)
        return f"{self.label}: {self.linkage}, " + (
            f"{count} block{'s' * (count > 1)}" if count else "declared")

    def __iter__(self) -> Iterator[Block]:
        return iter(self.blocks)

    def _blocks(self) -> list[Block]:
        known = self._outline
        if known is None or known[0].changes != self._owner.changes:
            outline = blocks.outline_of(self)
            known = self._outline = outline, [blocks.Block(outline, id) for id in outline.starts]
        return known[1]

    @property
    def blocks(self) -> list[Block]:
        """The entry is first. A declaration has none."""
        return list(self._blocks())

    @property
    def entry(self) -> Block:
        if not self._blocks():
            raise Error(f"{self.label} is only declared")
        return self._blocks()[0]

    @property
    def instructions(self) -> Iterator[Instruction]:
        """Those of every block, in order."""
        return (each for block in self.blocks for each in block.instructions)

    @property
    def arguments(self) -> list[values.Argument]:
        """A declaration has none: see `value_type.members`."""
        return [values.Argument._of(self._owner, each) for each in self._ask(_arguments)]

    @property
    def calling_convention(self) -> str:
        """As assembly spells it: "ccc", "amdgpu_kernel"."""
        return attributes.calling_convention_of(self)

    @property
    def result_attributes(self) -> dict[str, str]:
        return attributes.attributes_of(self, attributes.RESULT)

    @property
    def parameter_attributes(self) -> list[dict[str, str]]:
        return [attributes.attributes_of(self, attributes.FIRST_PARAMETER + index)
                for index in range(len(self.value_type.members))]

    @property
    def subprogram(self) -> Optional[debug_info.Subprogram]:
        """What the debug info says of it."""
        return debug_info.subprogram_of(self)

    @property
    def location(self) -> Optional[Location]:
        subprogram = self.subprogram
        return subprogram.location if subprogram else None

    def size(self) -> Size:
        return Size(**vars(self._ask(_measure)))

    def graph(self) -> FlowGraph:
        """Its blocks and edges. The analyses below are those of this graph."""
        return FlowGraph(self)

    def dominators(self) -> Dominators[Block]:
        return self.graph().dominators()

    def post_dominators(self) -> Dominators[Block]:
        return self.graph().post_dominators()

    def cycles(self) -> Cycles[Block]:
        return self.graph().cycles()

    def regions(self) -> Regions[Block]:
        return self.graph().regions()

    def frequencies(self) -> dict[Block, float]:
        """The estimated runs of each block in a call, given branch weights and cold calls."""
        graph = self.graph()
        return dict(zip(graph.nodes, graph._ask(_frequencies)))

    def uniformity(self) -> gpu.Uniformity:
        return gpu.Uniformity(self)

    def structurize(self, target: str = "shader", *, clone_budget: int = 0,
                    max_depth: Optional[int] = None,
                    selector_switch: bool = False) -> trees.Tree[Block]:
        """Its tree for "shader", "wasm", "r600" or "simt".

        Unlike the pass, this changes nothing. The options are those of `Graph.structurize`, with
        the budget in instructions.
        """
        options = trees.options_for(target, clone_budget, max_depth, selector_switch)
        return trees.tree_of_function(self.graph(), options)

    def rewrite(self, target: str = "shader", *, unique_blocks: bool = False, clone_budget: int = 0,
                max_depth: Optional[int] = None,
                selector_switch: bool = False) -> trees.Tree[Block]:
        """Structurizes it as the pass does, and gives the tree of the result, with `constructs`.

        `unique_blocks` gives the form that SPIR-V needs. As after a pass, all that lies inside
        functions is stale.
        """
        options = trees.options_for(target, clone_budget, max_depth, selector_switch)
        return trees.rewrite(self, options, unique_blocks)

    def to_networkx(self) -> networkx.DiGraph:
        return self.graph().to_networkx()

    def to_dot(self, *, instructions: bool = True) -> str:
        """A picture in Graphviz's language."""
        return self.graph().to_dot(str if instructions else None)

    def _repr_svg_(self) -> Optional[str]:
        if self.is_declaration:
            return None
        return self.graph()._draw(str if self.size().instructions <= _MOST_LINES_DRAWN else None)


class FlowGraph(Graph["Block"]):
    """The graph of a function. It and its analyses go stale with the blocks."""

    def __init__(self, function: Function) -> None:
        self.function = expect(function, Function)
        super().__init__({block: block.successors for block in function.blocks}, function.entry)

    def _ask(self, function: Callable[..., T], *arguments: Any) -> T:
        """Asks about the function, unless its blocks are no longer this graph's nodes."""
        return self.function._ask(lambda handle, _: function(handle, *arguments), self.entry)

    def _check(self) -> None:
        self.entry._check()

    def _number(self, node: Block) -> int:
        expect(node, blocks.Block)._check()
        return super()._number(node)

    def _label(self, node: Block) -> str:
        return node.label

    def _loop_locations(self) -> list[Optional[Location]]:
        return [location_if_any(each) for each in self._ask(_loop_locations)]
