"""Two friends pack a picnic basket at the same time."""

from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph


class Picnic(TypedDict):
    basket: Annotated[list[str], "operator.add"]


builder = StateGraph(Picnic)
builder.add_node("ana", lambda s: {"basket": ["bread"]})
builder.add_node("ben", lambda s: {"basket": ["cheese"]})
for friend in ("ana", "ben"):
    builder.add_edge(START, friend)
    builder.add_edge(friend, END)
print(builder.compile().invoke({"basket": []}))
