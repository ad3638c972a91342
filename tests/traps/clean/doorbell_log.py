"""Answer the doorbell."""

from typing import Literal, TypedDict

from langgraph.graph import START, StateGraph


class Door(TypedDict):
    visitor: str
    opened: bool


def chime(state: Door) -> None:
    print("Ding dong:", state["visitor"])


def who(state: Door) -> Literal["open", "ignore"]:
    return "open" if state["visitor"] == "postie" else "ignore"


builder = StateGraph(Door)
builder.add_node(chime)
builder.add_node("open", lambda s: {"opened": True})
builder.add_node("ignore", lambda s: {})
builder.add_edge(START, "chime")
builder.add_conditional_edges("chime", who)
graph = builder.compile()
for visitor in ("postie", "salesman"):
    print(graph.invoke({"visitor": visitor, "opened": False}))
