"""Moderate a post on a gardening forum."""

from typing import Literal

from langchain_core.messages import AIMessage
from langgraph.graph import END, MessagesState, StateGraph
from langgraph.types import Command


def moderate(state: MessagesState) -> Command[Literal["publish", "__end__"]]:
    if "buy now" in state["messages"][-1].content.lower():
        return Command(update={"messages": [AIMessage("Rejected.")]}, goto=END)
    return Command(goto="publish")


def publish(state: MessagesState):
    return {"messages": [AIMessage("Published.")]}


forum = StateGraph(MessagesState).add_sequence([moderate, publish])
forum.set_entry_point("moderate")
for message in forum.compile().invoke({"messages": ["BUY NOW: cheap gnomes"]})["messages"]:
    print(message.content)
