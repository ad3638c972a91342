"""A model answer to the drill."""

from pathlib import Path
from typing import Literal, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph

REPO = Path(__file__).parents[3] / "mini_repo"


class State(TypedDict, total=False):
    root: str
    limit: int
    files: list[str]
    report: str


def collect_files(state: State) -> State:
    return {"files": sorted(path.name for path in Path(state["root"]).glob("*.py"))}


def quick_scan(state: State) -> State:
    return {"report": f"files: {len(state['files'])}"}


def deep_scan(state: State) -> State:
    size = sum(Path(state["root"], name).stat().st_size for name in state["files"])
    return {"report": f"bytes: {size}"}


def choose_scan(state: State) -> Literal["quick_scan", "deep_scan"]:
    return "quick_scan" if len(state["files"]) > state["limit"] else "deep_scan"


def build_graph() -> CompiledStateGraph:
    builder = StateGraph(State)
    builder.add_node("collect_files", collect_files)
    builder.add_node("quick_scan", quick_scan)
    builder.add_node("deep_scan", deep_scan)
    builder.add_edge(START, "collect_files")
    builder.add_conditional_edges("collect_files", choose_scan)
    return builder.compile()


if __name__ == "__main__":
    print(build_graph().invoke({"root": str(REPO), "limit": 2}))
