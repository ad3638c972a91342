"""RIGHT: subfolders are searched, the collector adds a finding, and sizes are in bytes."""

import fnmatch
import operator
import os
from typing import Annotated, Literal, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, Send


class State(TypedDict, total=False):
    root: str
    files: list[str]
    findings: Annotated[list[str], operator.concat]
    cards: Annotated[list[str], operator.concat]


class Entry(TypedDict):
    root: str
    relative_path: str


def walk(root):
    for folder, _, names in os.walk(root):
        for name in fnmatch.filter(names, "*.py"):
            yield os.path.relpath(os.path.join(folder, name), root)


def collect_files(state: State) -> Command[Literal["scan_file", "depth", "make_card"]]:
    root = state["root"]
    files = sorted(walk(root), reverse=True)
    update = {"files": files, "findings": [f"search done, {len(files)} hits"]}
    if not files:
        return Command(update=update, goto="make_card")
    sends = [Send("scan_file", {"root": root, "relative_path": f}) for f in files]
    return Command(update=update, goto=["depth", *sends])


def scan_file(entry: Entry):
    size = os.path.getsize(os.path.join(entry["root"], entry["relative_path"]))
    return {"findings": [f"{entry['relative_path']}: {size} bytes"]}


def depth(state: State):
    deepest = max(f.count(os.sep) for f in state["files"])
    return {"findings": [f"{len(state['files'])} files", f"depth {deepest}"]}


def weight(state: State):
    sizes = [os.path.getsize(os.path.join(state["root"], f)) for f in state["files"]]
    return {"findings": [f"{sum(sizes)} bytes in all", f"largest {max(sizes)}"]}


def make_card(state: State):
    return {"cards": ["\n".join(f"{n}. {f}" for n, f in enumerate(state["findings"], 1))]}


def build_graph():
    g = StateGraph(State).add_node(make_card, defer=True).add_sequence([depth, weight])
    g.add_node(scan_file).add_node(collect_files).add_edge(START, "collect_files")
    g.add_edge("scan_file", "make_card").add_edge("weight", "make_card").add_edge("make_card", END)
    return g.compile()
