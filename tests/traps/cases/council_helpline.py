"""Report a fallen tree to the council."""

from typing import Literal

from langgraph.errors import GraphRecursionError
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command


def roads(state: MessagesState) -> Command[Literal["parks", "__end__"]]:
    return Command(goto="parks" if "tree" in state["messages"][0].content else END)


def parks(state: MessagesState) -> Command[Literal["roads", "__end__"]]:
    return Command(goto="roads" if "road" in state["messages"][0].content else END)


line = StateGraph(MessagesState).add_node(roads).add_node(parks).add_edge(START, "roads")
app = line.compile().with_config(recursion_limit=12)
try:
    app.invoke({"messages": ["a tree is lying across the road"]})
except GraphRecursionError:
    print("the caller hung up")
