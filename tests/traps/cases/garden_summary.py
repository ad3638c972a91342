"""Summarise a long gardening conversation."""

from dataclasses import dataclass, field
from typing import Annotated

from langchain_core.messages import AIMessage, HumanMessage, RemoveMessage
from langgraph.graph import START, StateGraph


def add_messages(left, right):
    return [*left, *(right if isinstance(right, list) else [right])]


@dataclass
class Chat:
    messages: Annotated[list, add_messages] = field(default_factory=list)
    summary: str = ""


def forget(messages):
    return [RemoveMessage(id=m.id) for m in messages]


class Summariser:
    def __call__(self, state: Chat):
        return {"summary": "Prune in March.", "messages": forget(state.messages)}


builder = StateGraph(Chat)
builder.add_node("summarise", Summariser())
builder.add_edge(START, "summarise")
chat = [HumanMessage("When to prune roses?", id="q"), AIMessage("March.", id="a")]
for values in builder.compile().stream({"messages": chat}, stream_mode="values"):
    print([m.type for m in values["messages"]])
