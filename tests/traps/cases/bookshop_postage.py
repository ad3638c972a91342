"""Decide whether a book order pays postage."""

from typing import TypedDict

from langgraph.graph import END, START, StateGraph


class Totals(TypedDict):
    pounds: int


class Order(Totals, total=False):
    subscriber: bool
    postage: int


def ships_free(state: Totals) -> bool:
    return state["pounds"] >= 25 or state.get("subscriber", False)


shop = StateGraph(Order)
shop.add_node("total_up", lambda s: {"pounds": 9 + 7})
shop.add_node("add_postage", lambda s: {"postage": 3})
shop.add_edge(START, "total_up")
shop.add_conditional_edges("total_up", ships_free, {True: END, False: "add_postage"})
print(shop.compile().invoke({"subscriber": True}))
