"""Decide what to take on a walk."""

from typing import Literal, TypedDict

from langgraph.graph import START, StateGraph


class Walk(TypedDict):
    raining: bool
    take: str


def decide(state: Walk) -> Literal["umbrella", "sunhat"]:
    return "umbrella" if state["raining"] else "sunhat"


builder = StateGraph(Walk)
builder.add_node("decide", decide)
builder.add_node("umbrella", lambda s: {"take": "umbrella"})
builder.add_node("sunhat", lambda s: {"take": "sunhat"})
builder.add_edge(START, "decide")
builder.add_conditional_edges("decide", decide)
print(builder.compile().invoke({"raining": True}))
