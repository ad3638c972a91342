"""A model answer to the exercise: Command, Send and defer in one graph."""

import io
import operator
import sys
from pathlib import Path
from typing import Annotated, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, Send
from typing_extensions import TypedDict

REPO = (Path(__file__).parents[1] / "mini_repo").resolve(strict=True)


class State(TypedDict, total=False):
    root: str
    files: list[str]
    findings: Annotated[list[str], operator.add]
    cards: Annotated[list[str], operator.add]


class FileTask(TypedDict):
    root: str
    name: str


def length(root: str, name: str) -> int:
    return len(Path(root, name).read_bytes().splitlines())


def collect_files(state: State) -> Command[Literal["scan_file", "count_files", "make_card"]]:
    files = sorted(path.name for path in Path(state["root"]).glob("*.py"))
    if not files:
        return Command(update={"files": files}, goto="make_card")
    sends = [Send("scan_file", {"root": state["root"], "name": name}) for name in files]
    return Command(update={"files": files}, goto=[*sends, "count_files"])


def scan_file(state: FileTask) -> State:
    return {"findings": [f"{state['name']}: {length(state['root'], state['name'])} lines"]}


def count_files(state: State) -> State:
    return {"findings": [f"{len(state['files'])} files"]}


def count_lines(state: State) -> State:
    total = sum(length(state["root"], name) for name in state["files"])
    return {"findings": [f"{total} lines in all"]}


def make_card(state: State) -> State:
    return {"cards": ["\n".join(state["findings"]) or "nothing to report"]}


def build_graph() -> CompiledStateGraph:
    builder = StateGraph(State)
    builder.add_node("collect_files", collect_files)
    builder.add_node("scan_file", scan_file, input_schema=FileTask)
    builder.add_node("count_files", count_files)
    builder.add_node("count_lines", count_lines)
    builder.add_node("make_card", make_card, defer=True)
    builder.add_edge(START, "collect_files")
    builder.add_edge("scan_file", "make_card")
    builder.add_edge("count_files", "count_lines")
    builder.add_edge("count_lines", "make_card")
    builder.add_edge("make_card", END)
    return builder.compile()


def main() -> None:
    graph = build_graph()
    for title, root in (("1. mini_repo", REPO), ("2. a missing folder", REPO / "docs")):
        cards = graph.invoke({"root": str(root)})["cards"]
        print(f"{title}, cards: {len(cards)}")
        for line in cards[0].splitlines():
            print("  ", line)


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):  # in a notebook it is not
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # the same bytes on Windows
    main()
