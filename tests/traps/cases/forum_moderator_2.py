"""Moderate a neighbourhood forum thread."""

import operator
from typing import Annotated, TypedDict

from langchain_core.messages import BaseMessage, HumanMessage, RemoveMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command


class Thread(TypedDict):
    messages: Annotated[list[BaseMessage], operator.concat]


def scan(state: MessagesState):
    spam = [RemoveMessage(id=m.id) for m in state["messages"] if "BUY" in m.content]
    return Command(graph=Command.PARENT, goto="publish", update={"messages": spam})


def publish(state: Thread):
    print([(m.type, m.content) for m in state["messages"]])


moderator = StateGraph(MessagesState).add_node(scan).add_edge(START, "scan").compile()
forum = StateGraph(Thread)
forum.add_node("moderate", moderator, destinations=("publish",))
forum.add_node(publish)
forum.add_edge(START, "moderate")
forum.add_edge("publish", END)
posts = [HumanMessage("Lost cat", id="p1"), HumanMessage("BUY NOW", id="p2")]
forum.compile().invoke({"messages": posts})
