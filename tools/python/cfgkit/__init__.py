"""Reads, analyses and restructures LLVM bitcode, without LLVM.

    module = cfgkit.load("a.bc")
    for function in module.functions:
        print(function.name, [cycle.header for cycle in function.cycles()])
    module.run("structurizecfg<shader>")
    module.write("b.bc")
"""

from . import _native
# First, since it brings in the modules that refer to each other in an order that works.
from .values import Alias, Argument, Constant, Global, MetadataValue, Use, Value, Variable
from .blocks import Block
from .calls import CallGraph, Symbol
from .cycles import Cycle, Cycles, Region, Regions
from .debug_info import DebugMember, DebugNode, DebugType, DebugVariable, Subprogram
from .dominators import Dominators
from .errors import Error, ModuleWarning, StaleError
from .files import File, Member, load, parse
from .functions import FlowGraph, Function, Size
from .gpu import Kernel, ParallelRegion, Uniformity
from .graphs import Graph
from .instructions import Instruction
from .locations import Location
from .metadata import Metadata
from .modules import Module
from .trees import Construct, Tree, TreeNode
from .types import Type

__version__ = _native.keyword("version")()

__all__ = [
    "Alias", "Argument", "Block", "CallGraph", "Constant", "Construct", "Cycle", "Cycles",
    "DebugMember", "DebugNode", "DebugType", "DebugVariable", "Dominators", "Error", "File",
    "FlowGraph", "Function", "Global", "Graph", "Instruction", "Kernel", "Location", "Member",
    "Metadata", "MetadataValue", "Module", "ModuleWarning", "ParallelRegion", "Region", "Regions",
    "Size", "StaleError", "Subprogram", "Symbol", "Tree", "TreeNode", "Type", "Uniformity", "Use",
    "Value", "Variable", "load", "parse",
]

# So that tracebacks and help() show the names by which they are imported.
for _error in (Error, StaleError, ModuleWarning):
    _error.__module__ = __name__
