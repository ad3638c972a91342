"""A reducer extends a copy of its left argument, on a node with a router."""

import copy
from typing import Annotated, Literal, TypedDict

from langgraph.graph import END, START, StateGraph


def add_rows(old, new):
    old = copy.deepcopy(old)
    for bed, crops in new.items():
        old.setdefault(bed, []).extend(crops)
    return old


class Plot(TypedDict):
    beds: Annotated[dict[str, list[str]], add_rows]


def room_left(state: Plot) -> Literal["sow", "__end__"]:
    return "sow" if len(state["beds"]["north"]) < 3 else END


g = StateGraph(Plot).add_node("sow", lambda s: {"beds": {"north": ["leek"]}})
g.add_edge(START, "sow").add_conditional_edges("sow", room_left)
out = g.compile().invoke({"beds": {"north": ["kale"]}})
assert out["beds"] == {"north": ["kale", "leek", "leek"]}
