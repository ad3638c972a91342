"""Search the house and stop as soon as the glasses turn up."""

from functools import partial
from typing import TypedDict

from langgraph.graph import START, StateGraph


class Search(TypedDict):
    hidden_in: str
    found: bool


def look(state: Search, room: str):
    return {"found": state["hidden_in"] == room}


rooms = ["hall", "kitchen", "attic"]
builder = StateGraph(Search).add_sequence([(r, partial(look, room=r)) for r in rooms])
graph = builder.add_edge(START, "hall").compile()
for update in graph.stream({"hidden_in": "kitchen"}):
    room, result = next(iter(update.items()))
    if result["found"]:
        print("found in the", room)
        break
glance = graph.stream({"hidden_in": "attic"})
print(next(glance))
glance.close()
print(graph.invoke({"hidden_in": "attic"}))
