"""RIGHT: the nodes are methods of one class, take config, and the payload is a NamedTuple."""

import operator
from pathlib import Path
from typing import Annotated, Literal, NamedTuple, NotRequired, TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send


class State(TypedDict):
    root: str
    files: NotRequired[list[str]]
    findings: Annotated[list[str], operator.add]
    cards: Annotated[list[dict], operator.add]


class Source(NamedTuple):
    root: str
    name: str


class Auditor:
    def __init__(self, pattern="*.py"):
        self.pattern = pattern

    @staticmethod
    def lines(root, name):
        return len(Path(root, name).read_bytes().splitlines())

    def collect(
        self, state: State, config: RunnableConfig
    ) -> Command[Literal["scan_file", "census", "make_card"]]:
        names = sorted(p.name for p in Path(state["root"]).glob(self.pattern))
        targets = [Send("scan_file", Source(state["root"], name)) for name in names]
        targets.append("census" if names else "make_card")
        return Command(update={"files": names}, goto=targets)

    def scan(self, source: Source, config: RunnableConfig):
        return {"findings": [f"{source.name}={self.lines(*source)}"]}

    def census(self, state: State):
        return {"findings": [f"files={len(state['files'])}"]}

    def mass(self, state: State):
        return {"findings": [f"lines={sum(self.lines(state['root'], n) for n in state['files'])}"]}

    def card(self, state: State):
        return {"cards": [{"title": "Audit", "body": sorted(state["findings"])}]}

    def wire(self):
        g = StateGraph(State)
        g.add_node("collect_files", self.collect).add_node("scan_file", self.scan)
        g.add_sequence([("census", self.census), ("mass", self.mass)])
        g.add_node("make_card", self.card, defer=True)
        g.add_edge(START, "collect_files").add_edge("scan_file", "make_card")
        return g.add_edge("mass", "make_card")


def build_graph():
    return Auditor().wire().compile(name="audit")
