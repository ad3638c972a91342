"""RIGHT: every node returns a Command; the only fixed edge is the entry."""

import operator
from pathlib import Path
from typing import Annotated, Literal, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, Send


class State(TypedDict):
    root: str
    files: list[str]
    findings: Annotated[list[tuple], operator.add]
    cards: Annotated[list[tuple], operator.add]


class One(TypedDict):
    where: str
    what: str


def newlines(where, what):
    return len(Path(where, what).read_bytes().splitlines())


def collect_files(state: State) -> Command[Literal["scan_file", "first", "make_card"]]:
    names = sorted(p.name for p in Path(state["root"]).glob("*.py"))
    if names:
        sends = [Send("scan_file", One(where=state["root"], what=n)) for n in names]
        return Command(update={"files": names}, goto=sends + ["first"])
    return Command(update={"files": names}, goto=["make_card"])


def scan_file(one: One) -> Command[Literal["make_card"]]:
    return Command(update={"findings": [(one["what"], newlines(**one))]}, goto="make_card")


def first(state: State) -> Command[Literal["second"]]:
    return Command(update={"findings": [("files", len(state["files"]))]}, goto="second")


def second(state: State) -> Command[Literal["make_card"]]:
    total = sum(newlines(state["root"], name) for name in state["files"])
    return Command(update={"findings": [("lines", total)]}, goto="make_card")


def make_card(state: State) -> Command[Literal["__end__"]]:
    return Command(update={"cards": [("card", *sorted(state["findings"]))]}, goto=END)


def build_graph():
    g = StateGraph(State)
    for node in (collect_files, scan_file, first, second):
        g.add_node(node)
    return g.add_node(make_card, defer=True).add_edge(START, "collect_files").compile()
