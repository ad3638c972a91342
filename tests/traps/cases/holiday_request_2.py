"""Ask a manager to approve a holiday."""

from typing import TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import interrupt


class Leave(TypedDict, total=False):
    days: int
    approved: bool


def file_request(state: Leave):
    print("filing request for", state["days"], "days")


def ask_manager(state: Leave):
    return {"approved": interrupt("Approve this holiday?")}


builder = StateGraph(Leave).add_sequence([file_request, ask_manager])
builder.add_edge(START, "file_request")
graph = builder.compile(checkpointer=InMemorySaver())
config = {"configurable": {"thread_id": "leave-1"}}
graph.invoke({"days": 5}, config)
graph.invoke({"approved": True}, config)
print("waiting at", graph.get_state(config).next)
