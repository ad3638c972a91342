"""Prepare and box a cake order."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph


class Order(TypedDict):
    parts: Annotated[list[str], operator.add]


def box(state: Order):
    print("boxing", state["parts"])
    return {"parts": ["box"]}


b = StateGraph(Order)
b.add_node("bake", lambda s: {"parts": ["sponge"]})
b.add_node("ice", lambda s: {"parts": ["icing"]})
b.add_node("write_card", lambda s: {"parts": ["card"]})
b.add_node(box)
b.add_edge(START, "bake")
b.add_edge(START, "write_card")
b.add_edge("bake", "ice")
b.add_edge("ice", "box")
b.add_edge("write_card", "box")
b.add_edge("box", END)
print(b.compile().invoke({"parts": []}))
