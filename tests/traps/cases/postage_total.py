"""Add up the postage for a pile of parcels."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Send

RATES = {"small": 2.5, "medium": 4.0}


class Post(TypedDict):
    parcels: list[str]
    total: Annotated[float, operator.add]


def fan_out(state: Post):
    return [Send("price", {"size": size}) for size in state["parcels"]]


def price(parcel: dict):
    return {"total": RATES.get(parcel["size"])}


builder = StateGraph(Post)
builder.add_node("price", price)
builder.add_conditional_edges(START, fan_out, ["price"])
builder.add_edge("price", END)
print(builder.compile().invoke({"parcels": ["small", "large", "medium"]}))
