"""The model speaks and calls a tool in one message, and the tool fails; the timeline should show both."""

from langchain_core.messages import AIMessage, ToolMessage
from langgraph.graph import START, MessagesState, StateGraph


def sommelier(state: MessagesState):
    call = {"name": "check_cellar", "args": {"vintage": 1998}, "id": "1"}
    return {"messages": [AIMessage("One moment.", tool_calls=[call])]}


def tools(state: MessagesState):
    return {
        "messages": [ToolMessage("locked", name="check_cellar", tool_call_id="1", status="error")]
    }


table = StateGraph(MessagesState).add_sequence([sommelier, tools]).add_edge(START, "sommelier")
print(len(table.compile().invoke({"messages": "Any 1998 left?"})["messages"]))
