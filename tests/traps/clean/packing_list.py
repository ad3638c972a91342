"""Pack a suitcase, starting over once."""

from typing import Annotated

from langgraph.graph import START, StateGraph
from pydantic import BaseModel


def pack(have: list, new):
    if new is None:
        return []
    try:
        return have + new
    except TypeError:
        return have + [new]


class Case(BaseModel):
    items: Annotated[list[str], pack] = []


builder = StateGraph(Case)
builder.add_node("empty", lambda s: {"items": None})
builder.add_node("hat", lambda s: {"items": "hat"})
builder.add_node("clothes", lambda s: {"items": ["shirt", "socks"]})
builder.add_edge(START, "empty").add_edge("empty", "hat").add_edge("hat", "clothes")
print(builder.compile().invoke({"items": ["old receipts"]}))
