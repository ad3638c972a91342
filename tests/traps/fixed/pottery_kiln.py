"""Decide what happens to a pot after its first firing."""

from typing import TypedDict

from langgraph.graph import END, START, StateGraph


class Pot(TypedDict, total=False):
    cracks: int
    glazed: bool
    crushed: bool


def verdict(state: Pot):
    return "bad" if state["cracks"] else "good"


b = StateGraph(Pot)
b.add_node("inspect", lambda s: {"cracks": 2})
b.add_node("glaze", lambda s: {"glazed": True})
b.add_node("crush", lambda s: {"crushed": True})
b.add_edge(START, "inspect")
b.add_conditional_edges("inspect", verdict, {"good": "glaze", "bad": "crush"})
b.add_edge("glaze", END)
b.add_edge("crush", END)
for update in b.compile().stream({}):
    print(update)
