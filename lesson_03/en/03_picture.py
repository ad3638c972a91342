"""Why does the drawing of a working graph lack arrows?

LangGraph draws a graph without calling your functions, so it knows only the destinations
that you declare. Here one fork is built six ways. Only the wiring matters: the nodes
return constants.
"""

import io
import sys
from collections.abc import Callable
from typing import Literal

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command
from typing_extensions import TypedDict


class State(TypedDict, total=False):
    files: list[str]
    report: str


def collect_files(state: State) -> State:
    return {"files": ["app.py"]}


def quick_scan(state: State) -> State:
    return {"report": "quick scan"}


def deep_scan(state: State) -> State:
    return {"report": "deep scan"}


# In each pair the two functions do the same. Only the return annotation differs.


def annotated_router(state: State) -> Literal["quick_scan", "deep_scan"]:
    return "quick_scan" if len(state["files"]) > 2 else "deep_scan"


def bare_router(state: State) -> str:
    return "quick_scan" if len(state["files"]) > 2 else "deep_scan"


def annotated_command(state: State) -> Command[Literal["quick_scan", "deep_scan"]]:
    return Command(update={"files": ["app.py"]}, goto="deep_scan")


def bare_command(state: State) -> Command:
    return Command(update={"files": ["app.py"]}, goto="deep_scan")


def annotated_typo(state: State) -> Command[Literal["nowhere"]]:
    return Command(goto="nowhere")


def bare_typo(state: State) -> Command:
    return Command(goto="nowhere")


def build_with_router(router: Callable, path_map: dict | None = None) -> CompiledStateGraph:
    builder = StateGraph(State)
    builder.add_node("collect_files", collect_files)
    builder.add_conditional_edges("collect_files", router, path_map)
    return finish(builder)


def build_with_command(node: Callable, destinations: dict | None = None) -> CompiledStateGraph:
    builder = StateGraph(State)
    builder.add_node("collect_files", node, destinations=destinations)
    return finish(builder)


def finish(builder: StateGraph) -> CompiledStateGraph:
    """Add what every version shares: the entry and the two scans."""
    builder.add_node("quick_scan", quick_scan)
    builder.add_node("deep_scan", deep_scan)
    builder.add_edge(START, "collect_files")
    builder.add_edge("quick_scan", END)
    builder.add_edge("deep_scan", END)
    return builder.compile()


def arrows(graph: CompiledStateGraph) -> list[str]:
    """List the edges that a drawing of the graph would show."""
    return sorted(
        f"{edge.source} -> {edge.target}" + (" (conditional)" if edge.conditional else "")
        for edge in graph.get_graph().edges
    )


PATH_MAP = {"quick_scan": "quick_scan", "deep_scan": "deep_scan"}  # router's value: node
LABELS = {"quick_scan": "many files", "deep_scan": "few files"}  # node: arrow's label


def main() -> None:
    # 1 to 3. A router: with an annotation, with none, with a path map.
    print("1. a router with an annotation:", arrows(build_with_router(annotated_router)))
    print("2. a router without one:", arrows(build_with_router(bare_router)))
    print("3. a router with a path map:", arrows(build_with_router(bare_router, PATH_MAP)))

    # 4. A Command: with an annotation, with none.
    print("4. a Command with an annotation:", arrows(build_with_command(annotated_command)))
    print("   a Command without one:", arrows(build_with_command(bare_command)))

    # 5. destinations brings the arrows back, and a dict labels them.
    graph = build_with_command(bare_command, LABELS)
    print("5. a Command with destinations:", arrows(graph))
    print()
    print(graph.get_graph().draw_mermaid())

    # 6. Compiling checks the declared names, never the goto. With none, a typo is only logged.
    try:
        build_with_command(annotated_typo)
    except ValueError as error:
        print("6. goto nowhere, annotated:", type(error).__name__, error)
    print("   goto nowhere, not annotated:", build_with_command(bare_typo).invoke({"files": []}))


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):  # in a notebook it is not
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # the same bytes on Windows
    main()


# Made from ../03_picture.py and phrases.toml. Stamp: 36aa1537
