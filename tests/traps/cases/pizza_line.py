"""A pizza line takes an order."""

from typing import Annotated, TypedDict

from langchain_core.messages import AIMessage, HumanMessage
from langgraph.graph import END, START, StateGraph


class State(TypedDict):
    messages: Annotated[list, "add_messages"]


def take_order(state: State):
    return {"messages": [AIMessage("One margherita, coming up.")]}


graph = StateGraph(State)
graph.add_node("take_order", take_order)
graph.add_edge(START, "take_order")
graph.add_edge("take_order", END)
out = graph.compile().invoke({"messages": [HumanMessage("A margherita, please.")]})
print([m.content for m in out["messages"]])
