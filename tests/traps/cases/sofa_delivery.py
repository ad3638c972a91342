"""Arrange the delivery of a sofa."""

from typing import TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import interrupt


class Delivery(TypedDict, total=False):
    item: str
    slot: str


def ask_slot(state: Delivery):
    return {"slot": interrupt("Morning or afternoon?")}


scheduler = StateGraph(Delivery).add_node(ask_slot).add_edge(START, "ask_slot").compile()


def arrange(state: Delivery):
    try:
        slot = scheduler.invoke(state)["slot"]
    except Exception as error:
        print("scheduler failed:", type(error).__name__)
        slot = "any time"
    return {"slot": slot}


builder = StateGraph(Delivery).add_node(arrange).add_edge(START, "arrange")
graph = builder.compile(checkpointer=InMemorySaver())
for event in graph.stream({"item": "sofa"}, {"configurable": {"thread_id": "order-3"}}):
    print(event)
