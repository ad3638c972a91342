"""RIGHT: functional TypedDicts, lambdas and a table of edges; compiled once at import."""

import json
from pathlib import Path
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send

Log = Annotated[list, lambda old, new: old + new]


class State(TypedDict):
    root: str
    files: list
    findings: Log
    cards: Log


Task = TypedDict("Task", {"root-dir": str, "file-name": str})


def loc(root, name):
    return len(Path(root, name).read_bytes().splitlines())


def fork(root, files):
    sends = [Send("scan_file", {"root-dir": root, "file-name": f}) for f in files]
    return Command(update={"files": files}, goto=sends + ["s1"] if sends else "make_card")


NODES = {
    "collect_files": lambda s: fork(
        s["root"], sorted(p.name for p in Path(s["root"]).glob("*.py"))
    ),
    "scan_file": lambda t: {"findings": [[t["file-name"], loc(t["root-dir"], t["file-name"])]]},
    "s1": lambda s: {"findings": [["files", len(s["files"])]]},
    "s2": lambda s: {"findings": [["lines", sum(loc(s["root"], f) for f in s["files"])]]},
    "make_card": lambda s: {"cards": [json.dumps(s["findings"])]},
}
OPTIONS = {
    "collect_files": {"destinations": ("scan_file", "s1", "make_card")},
    "scan_file": {"input_schema": Task},
    "make_card": {"defer": True},
}
EDGES = [(START, "collect_files"), ("s1", "s2"), ("s2", "make_card"), ("scan_file", "make_card")]

builder = StateGraph(State)
for name, action in NODES.items():
    builder.add_node(name, action, **OPTIONS.get(name, {}))
for edge in EDGES:
    builder.add_edge(*edge)
GRAPH = builder.compile()


def build_graph():
    return GRAPH
