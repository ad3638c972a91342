"""Add an order to a table's tab in a cafe."""

from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph


def by_table(tabs, order):
    merged = dict(tabs)
    for table, dishes in order.items():
        merged.setdefault(table, []).extend(dishes)
    return merged


class Cafe(TypedDict):
    tabs: Annotated[dict[str, list[str]], by_table]
    hot: bool


floor = StateGraph(Cafe)
floor.add_node("take_order", lambda s: {"tabs": {"window": ["scone"]}, "hot": False})
floor.add_node("kitchen", lambda s: print("cooking"))
floor.add_node("counter", lambda s: print("tab:", s["tabs"]))
floor.add_edge(START, "take_order")
floor.add_conditional_edges("take_order", lambda s: s["hot"], {True: "kitchen", False: "counter"})
list(floor.compile().stream({"tabs": {"window": ["tea"]}}))
