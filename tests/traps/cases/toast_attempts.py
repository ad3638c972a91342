"""Toast bread until it is brown enough."""

from typing import Literal, TypedDict

from langgraph.graph import END, START, StateGraph


class Toast(TypedDict):
    bread: str
    attempts: int = 0


def toast(state: Toast):
    return {"attempts": state["attempts"] + 1}


def done(state: Toast) -> Literal["toast", "__end__"]:
    return END if state["attempts"] >= 2 else "toast"


builder = StateGraph(Toast)
builder.add_node(toast)
builder.add_edge(START, "toast")
builder.add_conditional_edges("toast", done)
print(builder.compile().invoke({"bread": "rye"}))
