"""Hands graphs to Graphviz and to NetworkX."""

from __future__ import annotations

import subprocess
from typing import TYPE_CHECKING, Container, Hashable, Iterable

from .errors import Error

if TYPE_CHECKING:
    import networkx

# A larger graph does not draw itself: it takes Graphviz minutes, and cannot be read.
MOST_NODES = 500
_LONGEST_LINE = 100


def _quote(label: str) -> str:
    # A NUL ends Graphviz's input, and SVG cannot hold control characters.
    lines = ["".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)
             for line in label.splitlines() or [""]]
    cut = (line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "..." for line in lines)
    # Graphviz reads backslash escapes and HTML entities, and limits the length of each string.
    escaped = (line.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") for line in cut)
    return " + ".join(f'"{line}\\l"' for line in escaped)


def to_dot(labels: list[str], successors: list[list[int]],
           dashed: Container[tuple[int, int]] = ()) -> str:
    lines = ["digraph {", "node [shape=box, style=rounded, fontname=Courier, fontsize=10];"]
    lines += [f"n{node} [label={_quote(label)}];" for node, label in enumerate(labels)]
    for node, row in enumerate(successors):
        for to in dict.fromkeys(row):
            lines.append(f"n{node} -> n{to}{' [style=dashed]' if (node, to) in dashed else ''};")
    return "\n".join(lines) + "\n}\n"


def to_svg(dot: str) -> str:
    try:
        result = subprocess.run(["dot", "-Tsvg"], input=dot, capture_output=True, encoding="utf-8")
    except OSError as error:
        raise Error(f"drawing needs Graphviz's dot: {error}") from None
    if result.returncode != 0:
        raise Error(f"Graphviz failed: {result.stderr.strip()}")
    return result.stdout


def to_networkx(nodes: Iterable[Hashable],
                edges: Iterable[tuple[Hashable, Hashable]]) -> networkx.DiGraph:
    import networkx

    graph = networkx.DiGraph()
    graph.add_nodes_from(nodes)
    graph.add_edges_from(edges)
    return graph
