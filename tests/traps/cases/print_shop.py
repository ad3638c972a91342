"""Price the posters in a print order."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Send


class Order(TypedDict):
    sizes: list[int]
    pence_per_cm: int
    prices: Annotated[list[int], operator.add]


def split(state: Order):
    return [Send("price_poster", {"size": size}) for size in state["sizes"]]


def price_poster(state):
    return {"prices": [state["size"] * state["pence_per_cm"]]}


b = StateGraph(Order)
b.add_node(price_poster)
b.add_conditional_edges(START, split, ["price_poster"])
b.add_edge("price_poster", END)
print(b.compile().invoke({"sizes": [30, 50], "pence_per_cm": 4}))
