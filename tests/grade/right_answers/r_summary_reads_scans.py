"""RIGHT: the second summary node adds up the scans' findings; routers lead to the card."""

import operator
from pathlib import Path
from typing import Annotated, Literal, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send


class State(TypedDict):
    root: str
    files: list[str]
    findings: Annotated[list[dict], operator.add]
    cards: Annotated[list[dict], operator.add]


class Work(TypedDict):
    root: str
    filename: str
    position: int


def collect_files(state: State) -> Command[Literal["scan_file", "count_files", "make_card"]]:
    files = sorted(p.name for p in Path(state["root"]).glob("*.py"))
    if not files:
        return Command(goto="make_card", update={"files": files})
    sends = [
        Send("scan_file", Work(root=state["root"], filename=f, position=i))
        for i, f in enumerate(files)
    ]
    return Command(goto=[*sends, "count_files"], update={"files": files})


def scan_file(work: Work):
    lines = len(Path(work["root"], work["filename"]).read_bytes().splitlines())
    return {"findings": [{"position": work["position"], "file": work["filename"], "lines": lines}]}


def count_files(state: State):
    return {"findings": [{"total_files": len(state["files"])}]}


def count_lines(state: State):
    return {"findings": [{"total_lines": sum(f.get("lines", 0) for f in state["findings"])}]}


def make_card(state: State):
    per_file = [f for f in state["findings"] if "file" in f]
    totals = [f for f in state["findings"] if "file" not in f]
    return {"cards": [{"per_file": per_file, "totals": totals}]}


def build_graph():
    g = StateGraph(State).add_node(collect_files).add_node(scan_file)
    g.add_sequence([count_files, count_lines]).add_node(make_card, defer=True)
    g.add_edge(START, "collect_files")
    for last in ("scan_file", "count_lines"):
        g.add_conditional_edges(last, lambda _: "make_card", ["make_card"])
    return g.compile().with_config(max_concurrency=1)
