"""Analyses of GPU code: uniformity, and OpenMP kernels."""

from __future__ import annotations

from ctypes import POINTER, c_bool, c_char_p, c_size_t, c_uint32, c_void_p
from typing import Any, Callable, NamedTuple, Optional, TypeVar

from . import _native as c
from . import blocks, functions, values
from ._handles import Owner, Part, expect, summarize
from ._native import ERROR, Handle
from .errors import Error, StaleError

T = TypeVar("T")

_Region = c.struct("ParallelRegion", body=Handle, wrapper=Handle, is_nested=c_bool)
_Kernel = c.struct(
    "Kernel", function=Handle, mode=c_char_p, worker_loop=c_char_p, environment=Handle,
    user_code=Handle, regions=POINTER(_Region), region_count=c_size_t, has_unknown_regions=c_bool,
    problems=c_char_p)

_find_uniformity = c.pointer("find_uniformity", Handle, ERROR)
_destroy_uniformity = c.action("uniformity_destroy", c_void_p)
_is_uniform = c.truth("is_uniform", c_void_p, Handle, Handle)
_is_uniform_branch = c.truth("is_uniform_branch", c_void_p, Handle)
_cause = c.handle("divergence_cause", c_void_p, Handle)
_find_kernels = c.pointer("find_kernels", c_void_p, ERROR)
_destroy_kernels = c.action("kernels_destroy", c_void_p)
_kernels = c.listing(c.number("kernel_count", c_void_p),
                     c.record(_Kernel, "kernel_at", c_void_p, c_uint32))


class Uniformity:
    """Which values and branches are the same for all the lanes that reach them together.

    What is not known to be uniform is divergent. Any edit of the module makes this stale.
    """

    def __init__(self, function: functions.Function) -> None:
        self._function = expect(function, functions.Function)
        self._changes = function._owner.changes
        self._native = c.Resource(function._ask(_find_uniformity), _destroy_uniformity)

    def __repr__(self) -> str:
        return summarize(self, f"of {self._function!r}")

    def _ask(self, function: Callable[..., T], *arguments: Any) -> T:
        owner = self._function._owner

        def ask(_: int, *handles: Handle) -> T:
            if owner.changes != self._changes:
                raise StaleError("the module has changed since its uniformity was found")
            return self._native.call(function, *handles)

        for part in arguments:
            if isinstance(part, Part) and part._scope.function != c.NONE:
                if values.wrap(part._owner, part._ask(values.function_of)) != self._function:
                    raise Error(f"{part!r} belongs to another function")
        return owner.ask(ask, *arguments)

    def is_uniform(self, value: values.Value, at: Optional[blocks.Block] = None) -> bool:
        """Where it is defined; or `at` a block, which may follow a loop that lanes leave apart."""
        block = Handle() if at is None else expect(at, blocks.Block)
        return self._ask(_is_uniform, expect(value, values.Value), block)

    def is_uniform_branch(self, block: blocks.Block) -> bool:
        """Whether lanes that run the block together all go on to one successor."""
        return self._ask(_is_uniform_branch, expect(block, blocks.Block))

    def cause(self, value: values.Value) -> Optional[values.Value]:
        """The operand or terminator that makes it divergent. None if it is uniform, or a source."""
        return values.wrap_if_any(self._function._owner,
                                  self._ask(_cause, expect(value, values.Value)))


class ParallelRegion(NamedTuple):
    body: Optional[functions.Function]  # The outlined function, if that is a constant.
    wrapper: Optional[functions.Function]  # What a worker calls to run it.
    is_nested: bool


class Kernel(NamedTuple):
    """An OpenMP offload kernel."""

    function: functions.Function
    mode: str  # "generic", "spmd" or "unknown".
    worker_loop: str  # "none", "runtime" or "own".
    environment: Optional[values.Value]
    user_code: Optional[blocks.Block]
    regions: list[ParallelRegion]
    has_unknown_regions: bool
    problems: list[str]


def _copy_kernels(kernels: int) -> list[Any]:
    records = _kernels(kernels)
    for record in records:
        record.regions = list(map(c.plain, record.regions[:record.region_count]))
    return records


def kernels_of(owner: Owner) -> list[Kernel]:
    found = c.Resource(owner.ask(_find_kernels), _destroy_kernels)
    function = functions.Function
    return [
        Kernel(function._of(owner, each.function), each.mode, each.worker_loop,
               values.wrap_if_any(owner, each.environment),
               blocks.Block._if_any(owner, each.user_code),
               [ParallelRegion(function._if_any(owner, region.body),
                               function._if_any(owner, region.wrapper), region.is_nested)
                for region in each.regions],
               each.has_unknown_regions, each.problems.splitlines())
        for each in found.call(_copy_kernels)]
