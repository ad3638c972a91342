"""An agent converts holiday money."""

from langchain_core.messages import AIMessage
from langchain_core.tools import tool
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode


@tool
def to_euros(pounds: float) -> float:
    """Convert pounds to euros."""
    return pounds * 1.2


def agent(state: MessagesState):
    if state["messages"][-1].type == "tool":
        return {"messages": [AIMessage(state["messages"][-1].content)]}
    call = {"name": "to_euros", "args": {"pounds": 50}, "id": "c1"}
    return {"messages": [AIMessage("", tool_calls=[call])]}


builder = StateGraph(MessagesState)
builder.add_node(agent)
builder.add_node("tools", ToolNode([to_euros]))
builder.add_edge(START, "agent")
builder.add_edge("tools", "agent")
builder.add_edge("agent", END)
out = builder.compile().invoke({"messages": [("user", "50 pounds in euros?")]})
print([(m.type, m.content) for m in out["messages"]])
