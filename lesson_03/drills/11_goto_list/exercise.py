"""Start copies and a plain node with one goto.

In the step after collect_files, a copy of scan_file should run for each file, and count_files
beside them. Finish collect_files.
"""

import operator
from pathlib import Path
from typing import Annotated, Literal, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, Send

REPO = Path(__file__).parents[3] / "mini_repo"


class State(TypedDict, total=False):
    root: str
    files: list[str]
    findings: Annotated[list[str], operator.add]


class FileTask(TypedDict):
    root: str
    name: str


def collect_files(state: State) -> Command[Literal["scan_file", "count_files"]]:
    files = sorted(path.name for path in Path(state["root"]).glob("*.py"))
    raise NotImplementedError("Return a Command whose goto holds the Sends and one name.")


def scan_file(state: FileTask) -> State:
    size = Path(state["root"], state["name"]).stat().st_size
    return {"findings": [f"{state['name']}: {size}"]}


def count_files(state: State) -> State:
    return {"findings": [f"files: {len(state['files'])}"]}


def build_graph() -> CompiledStateGraph:
    builder = StateGraph(State)
    builder.add_node("collect_files", collect_files)
    builder.add_node("scan_file", scan_file, input_schema=FileTask)
    builder.add_node("count_files", count_files)
    builder.add_edge(START, "collect_files")
    return builder.compile()


if __name__ == "__main__":
    print(build_graph().invoke({"root": str(REPO)}))
