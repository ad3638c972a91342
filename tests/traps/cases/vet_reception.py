"""Direct an animal from a vet's reception."""

from typing import TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Command


class Visit(TypedDict, total=False):
    limping: bool
    checked_in: bool
    outcome: str


def reception(state: Visit):
    room = "xray" if state["limping"] else "consult"
    return Command(update={"checked_in": True}, goto=room)


b = StateGraph(Visit)
b.add_node(reception, destinations=("x_ray", "consult"))
b.add_node("x_ray", lambda s: {"outcome": "sprain"})
b.add_node("consult", lambda s: {"outcome": "healthy"})
b.add_edge(START, "reception")
print(b.compile().invoke({"limping": True}))
