"""RIGHT: scan_file is a compiled subgraph with its own input and output schemas."""

import operator
from pathlib import Path
from typing import Annotated, Literal, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send


class Job(TypedDict):
    root: str
    name: str


class Found(TypedDict):
    findings: Annotated[list[str], operator.add]


class Scan(Job, Found):
    length: int


class State(Found):
    root: str
    files: list[str]
    cards: Annotated[list[str], operator.add]


def length(root, name):
    return len(Path(root, name).read_bytes().splitlines())


def scanner():
    sub = StateGraph(Scan, input_schema=Job, output_schema=Found)
    sub.add_node("read", lambda s: {"length": length(s["root"], s["name"])})
    sub.add_node("word", lambda s: {"findings": [f"{s['name']} has {s['length']} lines"]})
    return sub.add_edge(START, "read").add_edge("read", "word").compile()


def collect_files(state: State) -> Command[Literal["scan_file", "files_total", "make_card"]]:
    files = sorted(p.name for p in Path(state["root"]).glob("*.py"))
    sends = [Send("scan_file", Job(root=state["root"], name=name)) for name in files]
    return Command(update={"files": files}, goto=[*sends, "files_total"] if files else "make_card")


def files_total(state: State):
    return {"findings": [f"{len(state['files'])} files"]}


def lines_total(state: State):
    return {"findings": [f"{sum(length(state['root'], f) for f in state['files'])} lines"]}


def build_graph():
    g = StateGraph(State).add_node(collect_files).add_sequence([files_total, lines_total])
    g.add_node("scan_file", scanner(), input_schema=Job)
    g.add_node("make_card", lambda s: {"cards": ["Card: " + "; ".join(s["findings"])]}, defer=True)
    g.add_edge(START, "collect_files").add_edge("scan_file", "make_card")
    return g.add_edge("lines_total", "make_card").compile()
