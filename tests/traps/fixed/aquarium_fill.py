"""Top an aquarium up with a jug."""

from typing import Literal, TypedDict

from langgraph.graph import END, START, StateGraph


class Tank(TypedDict):
    litres: int


def pour(state: Tank):
    return {"litres": state["litres"] + 3}


def full(state: Tank) -> Literal["pour", "__end__"]:
    return END if state["litres"] >= 20 else "pour"


b = StateGraph(Tank)
b.add_node(pour)
b.add_edge(START, "pour")
b.add_conditional_edges("pour", full)
print(b.compile().invoke({"litres": 0}, {"recursion_limit": 25}))
