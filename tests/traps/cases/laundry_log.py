"""Run the laundry and log every load."""

from __future__ import annotations

from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph

Log = Annotated[list[str], "append"]


class Logged(TypedDict):
    log: Log


class Laundry(Logged):
    loads: int


def wash(state: Laundry):
    return {"loads": state["loads"] - 1, "log": [f"washed load {state['loads']}"]}


builder = StateGraph(Laundry)
builder.add_node(wash)
builder.add_edge(START, "wash")
builder.add_conditional_edges("wash", lambda s: s["loads"] > 0, {True: "wash", False: END})
for values in builder.compile().stream({"loads": 3, "log": []}, stream_mode="values"):
    print(values)
