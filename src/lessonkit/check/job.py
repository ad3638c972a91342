"""What the check asks of the examined interpreter: its versions, and LangGraph's drawings."""

import importlib
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from lessonkit.run import child, script


def about(packages: list[str], try_import: bool) -> None:
    error = ""
    if try_import:
        try:
            importlib.import_module("langgraph.graph")
        except Exception as failure:
            error = " ".join(f"{type(failure).__name__}: {failure}".split())[:300]
    child.report({"versions": {name: _installed(name) for name in packages}, "import_error": error})


def _installed(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:
        return None


def pictures(path: str, expressions: list[str]) -> None:
    """Report what LangGraph would draw for expressions of a script, such as `build_graph()`."""
    module = script.execute(path, "pictured")
    for expression in expressions:
        try:
            child.report(_drawing(eval(expression, vars(module))))
        except Exception as error:
            child.report({"error": f"{type(error).__name__}: {error}"})


def _drawing(graph: Any) -> dict[str, Any]:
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
