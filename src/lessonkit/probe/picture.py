"""Report what LangGraph would draw for expressions of a script, such as `build_graph()`."""

from typing import Any

from . import report
from .script import execute


def main(path: str, expressions: list[str]) -> None:
    script = execute(path, "pictured")
    for expression in expressions:
        try:
            report(drawing(eval(expression, vars(script))))
        except Exception as error:
            report({"error": f"{type(error).__name__}: {error}"})


def drawing(graph: Any) -> dict[str, Any]:
    """Describe a compiled graph, or what its get_graph() returned."""
    drawn = graph.get_graph() if hasattr(graph, "get_graph") else graph
    return {
        "nodes": list(drawn.nodes),
        "deferred": [
            name for name, node in drawn.nodes.items() if (node.metadata or {}).get("defer")
        ],
        "edges": sorted(
            [
                edge.source,
                edge.target,
                edge.conditional,
                "" if edge.data is None else str(edge.data),
            ]
            for edge in drawn.edges
        ),
    }
