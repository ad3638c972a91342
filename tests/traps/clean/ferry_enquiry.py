"""Answer a question about the ferry."""

from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.graph.message import add_messages

Conversation = Annotated[list, add_messages]


class State(TypedDict):
    messages: "Annotated[list, add_messages]"
    staff_notes: "Conversation"


def answer(state: State):
    return {"messages": [("ai", "Every hour.")], "staff_notes": [("ai", "Timetable given.")]}


graph = StateGraph(State).add_node(answer).add_edge(START, "answer").compile()
out = graph.invoke({"messages": [("user", "How often?")], "staff_notes": [("user", "Calm sea")]})
assert len(out["messages"]) == len(out["staff_notes"]) == 2
print([m.content for m in out["messages"]])
