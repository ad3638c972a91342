"""Let two routes write to one key.

The router starts both scans in one step, and the run crashes. Keep both running together, and
make the report hold the lines of both.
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
    report: list[str]


def collect_files(state: State) -> State:
    return {"files": sorted(path.name for path in Path(state["root"]).glob("*.py"))}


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
    both = ["quick_scan", "deep_scan"]
    builder.add_conditional_edges("collect_files", lambda state: both, both)
    return builder.compile()


if __name__ == "__main__":
    print(build_graph().invoke({"root": str(REPO)}))
