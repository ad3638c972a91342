"""Dust two shelves, then lock up."""

from typing import TypedDict

from langgraph.graph import END, START, StateGraph


class Shop(TypedDict, total=False):
    open: bool


b = StateGraph(Shop)
for name in ("c++", "poetry", "lock_up"):
    b.add_node(name, lambda state: None)
b.add_edge(START, "c++").add_conditional_edges("c++", lambda state: END, ["poetry", END])
b.add_edge(["c++", "poetry"], "lock_up")
print(b.compile().invoke({"open": True}))
