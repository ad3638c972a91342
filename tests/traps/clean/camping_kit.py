"""Parallel subgraphs share an input key, and output schemas keep them apart."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph


class Packed(TypedDict):
    kit: Annotated[dict[str, int], operator.or_]


class Camp(Packed):
    nights: int


def packer(item, per_night):
    sub = StateGraph(Camp, output_schema=Packed)
    sub.add_node("pack", lambda s: {"kit": {item: per_night * s["nights"]}})
    return sub.add_edge(START, "pack").compile()


g = StateGraph(Camp)
g.add_node("food", packer("meals", 3)).add_node("clothes", packer("socks", 2))
g.add_edge(START, "food").add_edge(START, "clothes")
assert g.compile().invoke({"nights": 2}) == {"nights": 2, "kit": {"meals": 6, "socks": 4}}
