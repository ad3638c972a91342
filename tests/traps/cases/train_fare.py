"""Quote a train fare."""

from typing import TypedDict

from langgraph.graph import START, StateGraph


class Request(TypedDict):
    miles: int


class Journey(Request, total=False):
    railcard: bool
    fare: float


def quote(state: Journey):
    rate = 0.2 if state.get("railcard") else 0.3
    return {"fare": state["miles"] * rate}


builder = StateGraph(Journey, input_schema=Request)
builder.add_node(quote)
builder.add_edge(START, "quote")
print(builder.compile().invoke({"miles": 100, "railcard": True}))
