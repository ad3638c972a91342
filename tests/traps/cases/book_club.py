"""Keep a book club's chat short."""

import operator
from typing import Annotated, TypedDict

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, RemoveMessage
from langgraph.graph import END, START, StateGraph


class MessagesState(TypedDict):
    messages: Annotated[list[AnyMessage], operator.add]


def trim(state: MessagesState):
    return {"messages": [RemoveMessage(id=m.id) for m in state["messages"][:-1]]}


builder = StateGraph(MessagesState)
builder.add_node(trim)
builder.add_edge(START, "trim")
builder.add_edge("trim", END)
chat = [HumanMessage("Emma?", id="1"), AIMessage("Yes.", id="2"), HumanMessage("Ok", id="3")]
print([m.type for m in builder.compile().invoke({"messages": chat})["messages"]])
