"""How does a graph choose its next node while it runs?

A conditional edge calls a router: a function that reads the state and says where to go.
Here a small repository is read closely, and a large one only counted.
"""

import io
import operator
import sys
from pathlib import Path
from typing import Annotated, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from typing_extensions import TypedDict

REPO = (Path(__file__).parents[2] / "mini_repo").resolve(strict=True)


class State(TypedDict, total=False):
    root: str
    limit: int  # the most files that are worth reading closely
    files: list[str]
    report: Annotated[list[str], operator.add]


# Nodes do the work, and return an update to the state.


def collect_files(state: State) -> State:
    return {"files": sorted(path.name for path in Path(state["root"]).glob("*.py"))}


def quick_scan(state: State) -> State:
    return {"report": [f"quick scan, files counted: {len(state['files'])}"]}


def deep_scan(state: State) -> State:
    texts = [Path(state["root"], name).read_text(encoding="utf-8") for name in state["files"]]
    lines = sum(len(text.splitlines()) for text in texts)
    return {"report": [f"deep scan, lines read: {lines}"]}


# Routers only decide. What they return never reaches the state.


def choose_scan(state: State) -> Literal["quick_scan", "deep_scan"]:
    return "quick_scan" if len(state["files"]) > state["limit"] else "deep_scan"


def too_many_files(state: State) -> bool:
    return len(state["files"]) > state["limit"]


def choose_entry(state: State) -> Literal["collect_files", "quick_scan"]:
    return "quick_scan" if state.get("files") else "collect_files"


def choose_both(state: State) -> list[str]:
    return ["quick_scan", "deep_scan"]


# Four graphs with the same nodes. Only the way to the scans differs.


def new_builder() -> StateGraph:
    builder = StateGraph(State)
    builder.add_node("collect_files", collect_files)
    builder.add_node("quick_scan", quick_scan)
    builder.add_node("deep_scan", deep_scan)
    builder.add_edge("quick_scan", END)
    builder.add_edge("deep_scan", END)
    return builder


def build_by_name() -> CompiledStateGraph:
    builder = new_builder()
    builder.add_edge(START, "collect_files")
    builder.add_conditional_edges("collect_files", choose_scan)
    return builder.compile()


def build_with_path_map() -> CompiledStateGraph:
    builder = new_builder()
    builder.add_edge(START, "collect_files")
    builder.add_conditional_edges(
        "collect_files", too_many_files, {True: "quick_scan", False: "deep_scan"}
    )
    return builder.compile()


def build_with_conditional_entry() -> CompiledStateGraph:
    builder = new_builder()
    builder.add_conditional_edges(START, choose_entry)
    builder.add_conditional_edges("collect_files", choose_scan)
    return builder.compile()


def build_with_both() -> CompiledStateGraph:
    builder = new_builder()
    builder.add_edge(START, "collect_files")
    builder.add_conditional_edges("collect_files", choose_both, ["quick_scan", "deep_scan"])
    return builder.compile()


def main() -> None:
    root = str(REPO)

    # 1. The router returns a node's name.
    graph = build_by_name()
    print("1. limit 2:", graph.invoke({"root": root, "limit": 2})["report"])
    print("   limit 10:", graph.invoke({"root": root, "limit": 10})["report"])

    # 2. The router returns a bool, and a path map turns it into a name.
    graph = build_with_path_map()
    print("2. limit 2, with a path map:", graph.invoke({"root": root, "limit": 2})["report"])

    # 3. A router on START chooses the first node.
    graph = build_with_conditional_entry()
    print("3. no list given:", graph.invoke({"root": root, "limit": 10})["report"])
    print("   a list given:", graph.invoke({"root": root, "files": ["app.py"]})["report"])

    # 4. The router returns two names. Both run in one step, and write in order of name.
    graph = build_with_both()
    print("4. two routes at once:", graph.invoke({"root": root})["report"])


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):  # in a notebook it is not
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # the same bytes on Windows
    main()


# Made from ../01_conditional_edges.py and phrases.toml. Stamp: 617191a4
