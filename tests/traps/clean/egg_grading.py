"""Leave a callable object by goto; the only fixed edges start at its targets."""

from dataclasses import dataclass
from typing import Literal

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command


@dataclass
class Egg:
    grams: int
    box: str = ""


class Scale:
    def __init__(self, large_from):
        self.large_from = large_from

    def __call__(self, egg: Egg) -> Command[Literal["large", "medium"]]:
        return Command(goto="large" if egg.grams >= self.large_from else "medium")


g = StateGraph(Egg).add_node("weigh", Scale(63)).add_edge(START, "weigh")
for size in ("large", "medium"):
    g.add_node(size, lambda egg, size=size: {"box": size}).add_edge(size, END)
app = g.compile()
assert [app.invoke(Egg(grams))["box"] for grams in (70, 55)] == ["large", "medium"]
