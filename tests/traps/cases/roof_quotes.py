"""Collect prices for a roof repair."""

from typing import TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Send


class Repair(TypedDict, total=False):
    rates: list[int]
    quotes: list[int]
    best: int


def ask_all(state: Repair):
    return [Send("quote", {"rate": r}) for r in state["rates"]]


b = StateGraph(Repair)
b.add_node("quote", lambda job: {"quotes": [job["rate"] * 12]})
b.add_node("choose", lambda s: {"best": min(s["quotes"])})
b.add_conditional_edges(START, ask_all, ["quote"])
b.add_edge("quote", "choose")
b.add_edge("choose", END)
print(b.compile().invoke({"rates": [45, 38, 52]}))
