"""A helpline hands a caller to the cards team."""

from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import tool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import Command


@tool
def transfer_to_cards() -> Command:
    """Hand the caller to the cards team."""
    done = ToolMessage("Transferred.", tool_call_id="c1")
    return Command(goto="cards", update={"messages": [done]})


def agent(state: MessagesState):
    call = {"name": "transfer_to_cards", "args": {}, "id": "c1"}
    return {"messages": [AIMessage("", tool_calls=[call])]}


builder = StateGraph(MessagesState)
builder.add_node(agent)
builder.add_node("tools", ToolNode([transfer_to_cards]), destinations=("cards",))
builder.add_node("cards", lambda s: {"messages": [("ai", "A new card is on its way.")]})
builder.add_edge(START, "agent").add_edge("agent", "tools")
print(builder.compile().invoke({"messages": [("user", "Lost my card")]})["messages"][-1].content)
