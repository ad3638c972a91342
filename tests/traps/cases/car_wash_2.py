"""Take a car through the wash."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph


class Car(TypedDict):
    done: Annotated[list[str], operator.add]


def rinse(state):
    return {"done": ["rinse"]}


builder = StateGraph(Car)
builder.add_node("soap", lambda s: {"done": ["soap"]})
builder.add_node("rinse", rinse)
builder.add_node("dry", lambda s: {"done": ["dry"]})
builder.add_edge(START, "soap")
builder.add_edge("soap", "dry")
builder.add_edge("rinse", "dry")
builder.add_edge("dry", END)
print(builder.compile().invoke({"done": []}))
