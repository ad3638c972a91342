"""Stamp a cafe loyalty card."""

from typing import NotRequired, TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph


class Card(TypedDict):
    holder: str
    stamps: NotRequired[int]
    nickname: NotRequired[str]


def stamp(state: Card):
    name = state["nickname"] if "nickname" in state else state["holder"]
    print("Thanks,", name)
    return {"stamps": state.get("stamps", 0) + 1}


app = StateGraph(Card).add_node(stamp).add_edge(START, "stamp").compile(InMemorySaver())
for visit in range(2):
    print(app.invoke({"holder": "Priya"}, {"configurable": {"thread_id": "priya"}}))
