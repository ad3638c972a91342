"""Deliver milk, street by street."""

import operator
from functools import partial
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Send

ORDERS = {1: [2, 1], 2: [], 3: [4]}


class Float(TypedDict):
    street: int
    pints: Annotated[int, operator.add]


def doorsteps(orders, state):
    return [Send("deliver", pints) for pints in orders[state["street"]]]


van = StateGraph(Float)
van.add_node("next_street", lambda s: {"street": s["street"] + 1})
van.add_node("deliver", lambda pints: {"pints": pints})
van.add_node("tick_off", lambda s: print("street", s["street"], "done"))
van.add_edge(START, "next_street").add_edge("deliver", "tick_off")
van.add_conditional_edges("next_street", partial(doorsteps, ORDERS), ["deliver"])
van.add_conditional_edges("tick_off", lambda s: s["street"] < 3, {True: "next_street", False: END})
*_, last = van.compile().stream({"street": 0}, stream_mode="values")
print(last)
