"""An agent buys cinema tickets."""

from langchain_core.messages import AIMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import MemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import interrupt


def confirm(question):
    return interrupt(question) == "yes"


@tool
def buy_tickets(count: int) -> str:
    """Buy tickets once the customer agrees."""
    try:
        return "Booked." if confirm(f"Buy {count} tickets?") else "Cancelled."
    except:
        return "The box office is unavailable."


def agent(state: MessagesState):
    call = {"name": "buy_tickets", "args": {"count": 2}, "id": "c1"}
    return {"messages": [AIMessage("", tool_calls=[call])]}


builder = StateGraph(MessagesState)
builder.add_sequence([agent, ("tools", ToolNode([buy_tickets]))])
builder.add_edge(START, "agent")
graph = builder.compile(checkpointer=MemorySaver())
out = graph.invoke({"messages": [("user", "Two, please")]}, {"configurable": {"thread_id": "1"}})
print(out["messages"][-1].content, "| paused:", "__interrupt__" in out)
