"""A harbour agent looks up the next high tide."""

from collections.abc import Sequence
from typing import TypedDict

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage
from langchain_core.tools import tool
from langgraph.graph import END, START, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition


class State(TypedDict):
    messages: Sequence[BaseMessage]


@tool
def high_tide(port: str) -> str:
    """Give the time of the next high tide."""
    return f"{port}: 14:20"


def agent(state):
    history = list(state["messages"])
    print("agent sees", [m.type for m in history])
    if history[-1].type == "tool":
        return {"messages": history + [AIMessage(history[-1].content)]}
    call = {"name": "high_tide", "args": {"port": "Whitby"}, "id": "c1"}
    return {"messages": history + [AIMessage("", tool_calls=[call])]}


g = StateGraph(State)
g.add_node("agent", agent)
g.add_node("tools", ToolNode([high_tide]))
g.add_edge(START, "agent")
g.add_conditional_edges("agent", tools_condition, ["tools", END])
g.add_edge("tools", "agent")
g.compile().invoke({"messages": [HumanMessage("When is high tide?")]})
