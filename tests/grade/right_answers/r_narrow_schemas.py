"""RIGHT: graph input and output schemas, a private key, and a narrow schema on every node."""

import operator
from pathlib import Path
from typing import Annotated, Literal, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send


class In(TypedDict):
    root: str


class Listing(In):
    files: list[str]


class Findings(TypedDict):
    findings: Annotated[list[str], operator.add]


class State(Listing, Findings):
    cards: Annotated[list[str], operator.add]


class Lengths(TypedDict):
    lengths: list[int]


class File(In):
    file: str


def length(root, file):
    return len(Path(root, file).read_bytes().splitlines())


def collect_files(state: In) -> Command[Literal["scan_file", "measure_all", "make_card"]]:
    files = sorted(p.name for p in Path(state["root"]).glob("*.py"))
    if not files:
        return Command(update={"files": files}, goto="make_card")
    return Command(
        update={"files": files},
        goto=[Send("scan_file", {**state, "file": f}) for f in files] + ["measure_all"],
    )


def scan_file(state: File) -> Findings:
    return {"findings": [f"{state['file']}: {length(**state)} lines"]}


def measure_all(state: Listing) -> Lengths:
    return {"lengths": [length(state["root"], f) for f in state["files"]]}


def sum_up(state: Lengths) -> Findings:
    return {"findings": [f"{len(state['lengths'])} files", f"{sum(state['lengths'])} lines"]}


def make_card(state: Findings):
    return {"cards": [" | ".join(state["findings"]) or "no findings"]}


def build_graph():
    g = StateGraph(State, input_schema=In, output_schema=State)
    g.add_node(collect_files).add_node(scan_file).add_sequence([measure_all, sum_up])
    g.add_node(make_card, defer=True).add_edge(START, "collect_files")
    return g.add_edge("scan_file", "make_card").add_edge("sum_up", "make_card").compile()
