"""What happens when parallel nodes write to one key?

A key holds one value unless a reducer says how to combine two. Here the same counting nodes
run as a chain and as parallel branches, under different reducers.
"""

import io
import operator
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from langgraph.errors import InvalidUpdateError
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Overwrite
from typing_extensions import TypedDict

REPO = (Path(__file__).parents[2] / "mini_repo").resolve(strict=True)

Finding = tuple[str, int]  # what was counted, and how many there are


# A reducer takes the key's value and one write, and returns the new value.


def add_sorted(old: list[Finding], new: list[Finding]) -> list[Finding]:
    return sorted(old + new, key=lambda finding: (finding[1], finding[0]))


# Four states that differ in their reducers.


class Repo(TypedDict, total=False):
    root: str


class Plain(Repo, total=False):
    findings: list[Finding]
    card: str


class Adding(Repo, total=False):
    findings: Annotated[list[Finding], operator.add]
    card: str


class Sorting(Repo, total=False):
    findings: Annotated[list[Finding], add_sorted]
    card: str


class Staging(Adding, total=False):
    pending: Annotated[list[Finding], operator.add]  # holds the branches' writes until the sink


@dataclass
class Count:
    """A node may be any callable. This one counts the lines that begin in a given way."""

    label: str
    begins: str | tuple[str, ...]
    key: str = "findings"  # where it writes

    def __call__(self, state: Repo) -> dict:
        texts = [path.read_text(encoding="utf-8") for path in Path(state["root"]).glob("*.py")]
        lines = [line.strip() for text in texts for line in text.splitlines()]
        return {self.key: [(self.label, sum(line.startswith(self.begins) for line in lines))]}


def merge_pending(state: Staging) -> dict:
    return {"findings": add_sorted([], state["pending"]), "pending": Overwrite([])}


def merge_without_overwrite(state: Staging) -> dict:
    return {"findings": add_sorted([], state["pending"]), "pending": []}


def make_card(state: Plain) -> Plain:
    return {"card": ", ".join(f"{label} {count}" for label, count in state["findings"])}


def new_builder(schema: type, branches_write: str = "findings") -> StateGraph:
    """Add the nodes that every graph here has, with the way in and the way out."""
    builder: StateGraph = StateGraph(schema)
    builder.add_node("count_lines", Count("lines", ""))
    builder.add_node("count_functions", Count("functions", "def ", branches_write))
    builder.add_node("count_imports", Count("imports", ("import ", "from "), branches_write))
    builder.add_node("make_card", make_card)
    builder.add_edge(START, "count_lines")
    builder.add_edge("make_card", END)
    return builder


def build_chain() -> CompiledStateGraph:
    builder = new_builder(Plain)
    builder.add_edge("count_lines", "count_functions")
    builder.add_edge("count_functions", "count_imports")
    builder.add_edge("count_imports", "make_card")
    return builder.compile()


def build_fan_out(schema: type) -> CompiledStateGraph:
    builder = new_builder(schema)
    builder.add_edge("count_lines", "count_functions")  # fan-out
    builder.add_edge("count_lines", "count_imports")
    builder.add_edge(["count_functions", "count_imports"], "make_card")  # fan-in
    return builder.compile()


def build_unequal() -> CompiledStateGraph:
    builder = new_builder(Adding)
    builder.add_node("count_docstrings", Count("docstrings", '"""'))
    builder.add_edge("count_lines", "count_functions")
    builder.add_edge("count_functions", "count_docstrings")
    builder.add_edge("count_lines", "count_imports")
    builder.add_edge(["count_docstrings", "count_imports"], "make_card")
    return builder.compile()


def build_staging(sink: Callable[..., dict]) -> CompiledStateGraph:
    builder = new_builder(Staging, branches_write="pending")
    builder.add_node("merge_pending", sink)
    builder.add_edge("count_lines", "count_functions")
    builder.add_edge("count_lines", "count_imports")
    builder.add_edge(["count_functions", "count_imports"], "merge_pending")
    builder.add_edge("merge_pending", "make_card")
    return builder.compile()


def build_with_sink() -> CompiledStateGraph:
    return build_staging(merge_pending)


def steps(graph: CompiledStateGraph, start: Repo) -> dict[int, list[str]]:
    """Run the graph, and say which nodes ran in which step."""
    nodes: dict[int, list[str]] = {}
    for event in graph.stream(start, stream_mode="debug"):
        if event["type"] == "task":
            nodes.setdefault(event["step"], []).append(event["payload"]["name"])
    return nodes


def main() -> None:
    start: Repo = {"root": str(REPO)}

    # 1. One write a step needs no reducer, but each write replaces the one before.
    print("1. a chain, no reducer:", build_chain().invoke(start)["card"])

    # 2. Two writes in one step: LangGraph will not choose between them.
    try:
        build_fan_out(Plain).invoke(start)
    except InvalidUpdateError as error:
        print("2. a fan-out, no reducer:", type(error).__name__)
        print("  ", str(error).splitlines()[0])

    # 3. A reducer keeps them all.
    print("3. a fan-out, operator.add:", build_fan_out(Adding).invoke(start)["card"])

    # 4. Branches advance together, one node a step. The list edge waits for the longer one.
    print("4. unequal branches:", build_unequal().invoke(start)["card"])
    for step, nodes in steps(build_unequal(), start).items():
        print(f"   step {step}:", ", ".join(sorted(nodes)))

    # 5. A sorting reducer orders the whole key, earlier findings included.
    print("5. a sorting reducer:", build_fan_out(Sorting).invoke(start)["card"])

    # 6. A sink orders only what the branches wrote, and clears their key.
    result = build_with_sink().invoke(start)
    print("6. a sink node:", result["card"])
    print("   pending after Overwrite([]):", result["pending"])

    # 7. A plain [] goes through the reducer, so it adds nothing and clears nothing.
    result = build_staging(merge_without_overwrite).invoke(start)
    print("7. pending after a plain []:", result["pending"])


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):  # in a notebook it is not
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # the same bytes on Windows
    main()
