"""Throw out stale food, if any; the note is written either way."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Send


class Fridge(TypedDict):
    days_left: dict[str, int]
    binned: Annotated[list[str], operator.add]
    notes: Annotated[list[str], operator.add]


def stale(state: Fridge):
    return [Send("bin", food) for food, days in state["days_left"].items() if days < 0]


g = StateGraph(Fridge)
g.add_node("look", lambda s: None)
g.add_node("bin", lambda food: {"binned": [food]})
g.add_node("wipe_shelves", lambda s: None)
g.add_node("note", lambda s: {"notes": [f"{len(s['binned'])} binned"]})
g.add_edge(START, "look").add_conditional_edges("look", stale, ["bin"])
g.add_edge("look", "wipe_shelves").add_edge("wipe_shelves", "note").add_edge("bin", "note")
app = g.compile()
assert app.invoke({"days_left": {"milk": 2}})["notes"] == ["0 binned"]
assert app.invoke({"days_left": {"milk": -1}})["notes"] == ["1 binned"]
