"""A model answer to the drill."""

from pathlib import Path
from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

REPO = Path(__file__).parents[3] / "mini_repo"


class State(TypedDict, total=False):
    root: str
    files: list[str]
    size: int


def collect_files(state: State) -> State:
    return {"files": sorted(path.name for path in Path(state["root"]).glob("*.py"))}


def add_up_sizes(state: State) -> State:
    return {"size": sum(Path(state["root"], name).stat().st_size for name in state["files"])}


def build_graph() -> CompiledStateGraph:
    builder = StateGraph(State)
    builder.add_node("collect_files", collect_files)
    builder.add_node("add_up_sizes", add_up_sizes)
    builder.add_edge(START, "collect_files")
    builder.add_edge("collect_files", "add_up_sizes")
    builder.add_edge("add_up_sizes", END)
    return builder.compile()


if __name__ == "__main__":
    print(build_graph().invoke({"root": str(REPO)}))
