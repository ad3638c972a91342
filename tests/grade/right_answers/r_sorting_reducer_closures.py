"""RIGHT: closures, frozen dataclass findings, and a reducer that sorts and drops repeats."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, TypedDict

from langgraph.graph import StateGraph
from langgraph.types import Command, Send


@dataclass(frozen=True, order=True)
class Note:
    kind: str
    subject: str
    number: int


@dataclass
class Card:
    notes: tuple[Note, ...]


def merge(old, new):
    return sorted({*old, *new})


def append_one(old, card):
    return [*old, card]


class State(TypedDict):
    root: str
    files: tuple[str, ...]
    findings: Annotated[list[Note], merge]
    cards: Annotated[list[Card], append_one]


class Pair(TypedDict):
    root: str
    name: str


def build_graph(suffix=".py"):
    def lines(root, name):
        return len(Path(root, name).read_bytes().splitlines())

    def collect_files(state: State) -> Command[Literal["scan_file", "a_count", "make_card"]]:
        files = tuple(sorted(p.name for p in Path(state["root"]).glob(f"*{suffix}")))
        sends = [Send(node="scan_file", arg=Pair(root=state["root"], name=f)) for f in files]
        return Command(
            update=[("files", files)], goto=["a_count"] + sends if files else "make_card"
        )

    def scan_file(pair: Pair):
        return {"findings": [Note("file", pair["name"], lines(**pair))]}

    def a_count(state: State):
        return {"findings": [Note("total", "files", len(state["files"]))]}

    def z_count(state: State):
        return {
            "findings": [
                Note("total", "lines", sum(lines(state["root"], f) for f in state["files"]))
            ]
        }

    def make_card(state: State):
        return {"cards": Card(tuple(state["findings"]))}

    g = StateGraph(State).add_sequence([a_count, z_count]).add_node(scan_file)
    g.add_node(collect_files).add_node(make_card, defer=True).set_entry_point("collect_files")
    return g.add_edge("z_count", "make_card").add_edge("scan_file", "make_card").compile()
