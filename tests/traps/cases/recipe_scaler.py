"""Scale a shortbread recipe up for a bake sale."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Send


class Recipe(TypedDict):
    grams: dict[str, int]
    batches: int
    shopping: Annotated[dict[str, int], operator.or_]


def each_ingredient(state: Recipe):
    return [Send("scale", {"name": n, "amount": g}) for n, g in state["grams"].items()]


def scale(state):
    return {"shopping": {state["name"]: state["amount"] * state.get("batches", 1)}}


kitchen = StateGraph(Recipe).add_node(scale)
kitchen.add_conditional_edges(START, each_ingredient, ["scale"])
print(kitchen.compile().invoke({"grams": {"flour": 200, "butter": 125}, "batches": 4}))
