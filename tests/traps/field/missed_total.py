"""A real bug: the node returns the doubled total to an adding reducer, so 5 becomes 15 and not 10."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph


class Recipe(TypedDict):
    eggs: Annotated[int, operator.add]


def double_batch(state: Recipe):
    return {"eggs": state["eggs"] * 2}


print(
    StateGraph(Recipe)
    .add_node(double_batch)
    .add_edge(START, "double_batch")
    .compile()
    .invoke({"eggs": 5})
)
