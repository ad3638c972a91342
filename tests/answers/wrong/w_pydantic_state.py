"""WRONG, breaks requirement 1: the state is a pydantic model, not a TypedDict."""

import operator
from pathlib import Path
from typing import Annotated, Literal, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, Send
from pydantic import BaseModel


class State(BaseModel):
    root: str
    files: list[str] = []
    findings: Annotated[list[str], operator.add] = []
    cards: Annotated[list[str], operator.add] = []


class ScanInput(TypedDict):
    root: str
    name: str


def line_count(root, name):
    return len(Path(root, name).read_bytes().splitlines())


def collect_files(state: State) -> Command[Literal["scan_file", "count_files", "make_card"]]:
    root = state.root
    files = sorted(path.name for path in Path(root).glob("*.py"))
    if not files:
        return Command(update={"files": []}, goto="make_card")
    sends = [Send("scan_file", {"root": root, "name": name}) for name in files]
    return Command(update={"files": files}, goto=[*sends, "count_files"])


def scan_file(job: ScanInput):
    lines = line_count(job["root"], job["name"])
    return {"findings": [f"{job['name']}: {lines} lines"]}


def count_files(state: State):
    return {"findings": [f"total files: {len(state.files)}"]}


def count_lines(state: State):
    total = sum(line_count(state.root, name) for name in state.files)
    return {"findings": [f"total lines: {total}"]}


def make_card(state: State):
    findings = state.findings
    return {"cards": ["Card: " + "; ".join(findings)]}


def build_graph():
    builder = StateGraph(State)
    builder.add_node(collect_files)
    builder.add_node(scan_file)
    builder.add_node(count_files)
    builder.add_node(count_lines)
    builder.add_node(make_card, defer=True)
    builder.add_edge(START, "collect_files")
    builder.add_edge("scan_file", "make_card")
    builder.add_edge("count_files", "count_lines")
    builder.add_edge("count_lines", "make_card")
    builder.add_edge("make_card", END)
    return builder.compile()
