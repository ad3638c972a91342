"""A model answer to the drill."""

from pathlib import Path
from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

REPO = Path(__file__).parents[3] / "mini_repo"


class State(TypedDict, total=False):
    root: str
    files: list[str]
    report: str


def collect_files(state: State) -> State:
    return {"files": sorted(path.name for path in Path(state["root"]).glob("*.py"))}


def quick_scan(state: State) -> State:
    return {"report": f"files: {len(state['files'])}"}


def has_files(state: State) -> bool:
    return bool(state["files"])


def build_graph() -> CompiledStateGraph:
    builder = StateGraph(State)
    builder.add_node("collect_files", collect_files)
    builder.add_node("quick_scan", quick_scan)
    builder.add_edge(START, "collect_files")
    builder.add_conditional_edges("collect_files", has_files, {True: "quick_scan", False: END})
    return builder.compile()


if __name__ == "__main__":
    print(build_graph().invoke({"root": str(REPO)}))
    print(build_graph().invoke({"root": str(REPO / "docs")}))
