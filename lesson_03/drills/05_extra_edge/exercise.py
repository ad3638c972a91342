"""Leave a node in one way only.

With a limit of 10, the Command chooses deep_scan, and yet the report has two lines. Only the scan
that was chosen should run.
"""

import operator
from pathlib import Path
from typing import Annotated, Literal, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command

REPO = Path(__file__).parents[3] / "mini_repo"


class State(TypedDict, total=False):
    root: str
    limit: int
    files: list[str]
    report: Annotated[list[str], operator.add]


def collect_files(state: State) -> Command[Literal["quick_scan", "deep_scan"]]:
    files = sorted(path.name for path in Path(state["root"]).glob("*.py"))
    if len(files) > state["limit"]:
        return Command(update={"files": files}, goto="quick_scan")
    return Command(update={"files": files}, goto="deep_scan")


def quick_scan(state: State) -> State:
    return {"report": [f"files: {len(state['files'])}"]}


def deep_scan(state: State) -> State:
    size = sum(Path(state["root"], name).stat().st_size for name in state["files"])
    return {"report": [f"bytes: {size}"]}


def build_graph() -> CompiledStateGraph:
    builder = StateGraph(State)
    builder.add_node("collect_files", collect_files)
    builder.add_node("quick_scan", quick_scan)
    builder.add_node("deep_scan", deep_scan)
    builder.add_edge(START, "collect_files")
    builder.add_edge("collect_files", "quick_scan")
    return builder.compile()


if __name__ == "__main__":
    print(build_graph().invoke({"root": str(REPO), "limit": 10}))
