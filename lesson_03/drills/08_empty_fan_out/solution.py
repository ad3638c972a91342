"""A model answer to the drill."""

import operator
from pathlib import Path
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Send

REPO = Path(__file__).parents[3] / "mini_repo"


class State(TypedDict, total=False):
    root: str
    files: list[str]
    findings: Annotated[list[str], operator.add]
    cards: Annotated[list[str], operator.add]


class FileTask(TypedDict):
    root: str
    name: str


def collect_files(state: State) -> State:
    return {"files": sorted(path.name for path in Path(state["root"]).glob("*.py"))}


def scan_file(state: FileTask) -> State:
    size = Path(state["root"], state["name"]).stat().st_size
    return {"findings": [f"{state['name']}: {size}"]}


def make_card(state: State) -> State:
    return {"cards": [", ".join(state["findings"])]}


def send_each_file(state: State) -> list[Send] | str:
    sends = [Send("scan_file", {"root": state["root"], "name": name}) for name in state["files"]]
    return sends or "make_card"


def build_graph() -> CompiledStateGraph:
    builder = StateGraph(State)
    builder.add_node("collect_files", collect_files)
    builder.add_node("scan_file", scan_file, input_schema=FileTask)
    builder.add_node("make_card", make_card)
    builder.add_edge(START, "collect_files")
    builder.add_conditional_edges("collect_files", send_each_file, ["scan_file", "make_card"])
    builder.add_edge("scan_file", "make_card")
    return builder.compile()


if __name__ == "__main__":
    print(build_graph().invoke({"root": str(REPO / "docs")}))
