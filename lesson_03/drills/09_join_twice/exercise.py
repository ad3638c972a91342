"""Make one card, not two.

A branch of one node and a branch of two meet at make_card, which runs twice. Keep both branches,
and make it run once, with all the findings.
"""

import operator
from pathlib import Path
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph

REPO = Path(__file__).parents[3] / "mini_repo"


class State(TypedDict, total=False):
    root: str
    files: list[str]
    size: int
    findings: Annotated[list[str], operator.add]
    cards: Annotated[list[str], operator.add]


def collect_files(state: State) -> State:
    return {"files": sorted(path.name for path in Path(state["root"]).glob("*.py"))}


def count_files(state: State) -> State:
    return {"findings": [f"files: {len(state['files'])}"]}


def measure(state: State) -> State:
    return {"size": sum(Path(state["root"], name).stat().st_size for name in state["files"])}


def report_size(state: State) -> State:
    return {"findings": [f"bytes: {state['size']}"]}


def make_card(state: State) -> State:
    return {"cards": [", ".join(state["findings"])]}


def build_graph() -> CompiledStateGraph:
    builder = StateGraph(State)
    builder.add_node("collect_files", collect_files)
    builder.add_node("count_files", count_files)
    builder.add_node("measure", measure)
    builder.add_node("report_size", report_size)
    builder.add_node("make_card", make_card)
    builder.add_edge(START, "collect_files")
    builder.add_edge("collect_files", "count_files")
    builder.add_edge("count_files", "make_card")
    builder.add_edge("collect_files", "measure")
    builder.add_edge("measure", "report_size")
    builder.add_edge("report_size", "make_card")
    return builder.compile()


if __name__ == "__main__":
    print(build_graph().invoke({"root": str(REPO)}))
