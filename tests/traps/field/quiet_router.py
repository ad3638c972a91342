"""An endless loop whose router is a RunnableCallable(trace=False), as langchain's create_agent builds them."""

from typing import TypedDict

from langgraph._internal._runnable import RunnableCallable
from langgraph.graph import END, START, StateGraph


class Piano(TypedDict):
    cents: int


def listen(state: Piano):
    return END if state["cents"] == 0 else "turn_pin"


tuning = StateGraph(Piano)
tuning.add_node("turn_pin", lambda state: {"cents": state["cents"] - 2})
tuning.add_edge(START, "turn_pin")
tuning.add_conditional_edges("turn_pin", RunnableCallable(listen, trace=False), ["turn_pin", END])
tuning.compile().invoke({"cents": 5}, {"recursion_limit": 6})
