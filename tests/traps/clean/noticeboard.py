"""Take old notices off a village noticeboard."""

from typing import Annotated, TypedDict

from langchain_core.messages import HumanMessage, RemoveMessage
from langgraph.graph import START, StateGraph


def pin(board, changes):
    gone = {m.id for m in changes if isinstance(m, RemoveMessage)}
    return [m for m in board + changes if m.id not in gone]


class Board(TypedDict):
    messages: Annotated[list, pin]


def tidy(state: Board):
    return {"messages": [RemoveMessage(id="fete"), HumanMessage("Choir tonight", id="choir")]}


graph = StateGraph(Board).add_node(tidy).add_edge(START, "tidy").compile()
notices = [HumanMessage("Fete in May", id="fete"), HumanMessage("Bike for sale", id="bike")]
print([m.id for m in graph.invoke({"messages": notices})["messages"]])
