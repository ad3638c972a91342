"""How do you run a node once for each file?

Only the run knows how many files there are, so return a list of Sends. Each starts a copy
of the node with an input of its own, all in one step, and a reducer gathers what they write.
"""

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
    findings: Annotated[list[str], operator.add]  # every copy of scan_file writes here
    card: str


class FileTask(TypedDict):
    """All that one copy of scan_file sees. It does not get the graph's state."""

    root: str
    name: str


def collect_files(state: State) -> State:
    return {"files": sorted(path.name for path in Path(state["root"]).glob("*.py"))}


def scan_file(state: FileTask) -> State:
    text = Path(state["root"], state["name"]).read_text(encoding="utf-8")
    return {"findings": [f"{state['name']}: строк {len(text.splitlines())}"]}


def make_card(state: State) -> State:
    return {"card": f"разобрано файлов {len(state['findings'])}"}


def send_each_file(state: State) -> list[Send]:
    return [Send("scan_file", {"root": state["root"], "name": name}) for name in state["files"]]


def collect_and_send(state: State) -> Command[Literal["scan_file"]]:
    files = sorted(path.name for path in Path(state["root"]).glob("*.py"))
    sends = [Send("scan_file", {"root": state["root"], "name": name}) for name in files]
    return Command(update={"files": files}, goto=sends)


def build_with_router() -> CompiledStateGraph:
    builder = StateGraph(State)
    builder.add_node("collect_files", collect_files)
    builder.add_node("scan_file", scan_file, input_schema=FileTask)
    builder.add_node("make_card", make_card)
    builder.add_edge(START, "collect_files")
    builder.add_conditional_edges("collect_files", send_each_file, ["scan_file"])
    builder.add_edge("scan_file", "make_card")
    builder.add_edge("make_card", END)
    return builder.compile()


def build_with_command() -> CompiledStateGraph:
    builder = StateGraph(State)
    builder.add_node("collect_files", collect_and_send)
    builder.add_node("scan_file", scan_file, input_schema=FileTask)
    builder.add_node("make_card", make_card)
    builder.add_edge(START, "collect_files")
    builder.add_edge("scan_file", "make_card")
    builder.add_edge("make_card", END)
    return builder.compile()


def main() -> None:
    root = str(REPO)
    missing = str(REPO / "docs")
    graph = build_with_router()

    # 1. Four files, four copies of scan_file, one card.
    result = graph.invoke({"root": root})
    print("1. находок:", len(result["findings"]))
    for finding in sorted(result["findings"]):
        print("   ", finding)
    print("   карточка:", result["card"])

    # 2. The drawing has one scan_file, however many copies run.
    print()
    print(graph.get_graph().draw_mermaid())

    # 3. No files, no Sends. Nothing leads to make_card, so the result has no "card".
    print("3. пустой fan-out, ключи итога:", sorted(graph.invoke({"root": missing})))

    # 4. A Command's goto takes Sends too.
    print("4. fan-out на Command:", build_with_command().invoke({"root": root})["card"])


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):  # in a notebook it is not
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # the same bytes on Windows
    main()
