"""How does a node choose its own successor?

It returns a Command: an update to the state and a destination, in one value.
This is the fork of example 01 with no conditional edge.
"""

import io
import operator
import sys
from pathlib import Path
from typing import Annotated, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command
from typing_extensions import TypedDict

REPO = (Path(__file__).parents[1] / "mini_repo").resolve(strict=True)


class State(TypedDict, total=False):
    root: str
    limit: int  # the most files that are worth reading closely
    files: list[str]
    report: Annotated[list[str], operator.add]


def collect_files(state: State) -> Command[Literal["quick_scan", "deep_scan"]]:
    files = sorted(path.name for path in Path(state["root"]).glob("*.py"))
    if len(files) > state["limit"]:
        return Command(update={"files": files}, goto="quick_scan")
    return Command(update={"files": files}, goto="deep_scan")


def collect_or_stop(state: State) -> Command:
    files = sorted(path.name for path in Path(state["root"]).glob("*.py"))
    if not files:
        return Command(update={"report": ["файлов нет, разбор не нужен"]}, goto=END)
    return Command(update={"files": files}, goto="quick_scan")


def quick_scan(state: State) -> State:
    return {"report": [f"быстрый разбор: файлов {len(state['files'])}"]}


def deep_scan(state: State) -> State:
    texts = [Path(state["root"], name).read_text(encoding="utf-8") for name in state["files"]]
    lines = sum(len(text.splitlines()) for text in texts)
    return {"report": [f"подробный разбор: строк {lines}"]}


def fork_builder() -> StateGraph:
    builder = StateGraph(State)
    builder.add_node("collect_files", collect_files)
    builder.add_node("quick_scan", quick_scan)
    builder.add_node("deep_scan", deep_scan)
    builder.add_edge(START, "collect_files")
    # No edge leaves collect_files: its Command is the way out.
    builder.add_edge("quick_scan", END)
    builder.add_edge("deep_scan", END)
    return builder


def build_fork() -> CompiledStateGraph:
    return fork_builder().compile()


def build_with_extra_edge() -> CompiledStateGraph:
    builder = fork_builder()
    builder.add_edge("collect_files", "quick_scan")  # the mistake: goto does not cancel an edge
    return builder.compile()


def build_with_early_exit() -> CompiledStateGraph:
    builder = StateGraph(State)
    builder.add_node("collect_files", collect_or_stop, destinations=("quick_scan", END))
    builder.add_node("quick_scan", quick_scan)
    builder.add_edge(START, "collect_files")
    builder.add_edge("quick_scan", END)
    return builder.compile()


def main() -> None:
    root = str(REPO)
    missing = str(REPO / "docs")

    # 1. The node updates the state and picks the scan.
    graph = build_fork()
    print("1. предел 2:", graph.invoke({"root": root, "limit": 2})["report"])
    print("   предел 10:", graph.invoke({"root": root, "limit": 10})["report"])

    # 2. The Command picks deep_scan, and the static edge starts quick_scan all the same.
    graph = build_with_extra_edge()
    print("2. Command и ребро вместе:", graph.invoke({"root": root, "limit": 10})["report"])

    # 3. With nothing to scan, the node goes straight to END.
    graph = build_with_early_exit()
    print("3. папки нет:", graph.invoke({"root": missing})["report"])
    print("   стенд на месте:", graph.invoke({"root": root})["report"])


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):  # in a notebook it is not
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # the same bytes on Windows
    main()
