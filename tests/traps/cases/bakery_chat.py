"""A bakery assistant answers a customer."""

from typing import TypedDict

from langchain_core.language_models import FakeListChatModel
from langchain_core.messages import AnyMessage, HumanMessage
from langgraph.graph import END, START, StateGraph


class State(TypedDict):
    messages: list[AnyMessage]


model = FakeListChatModel(responses=["We open at seven."])


def assistant(state: State):
    return {"messages": [model.invoke(state["messages"])]}


builder = StateGraph(State)
builder.add_node("assistant", assistant)
builder.add_edge(START, "assistant")
builder.add_edge("assistant", END)
result = builder.compile().invoke({"messages": [HumanMessage("When do you open?")]})
print("Transcript:", [m.content for m in result["messages"]])
