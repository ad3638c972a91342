"""Write a thank-you note for each gift."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Send


class Notes(TypedDict):
    gifts: list[str]
    written: Annotated[list[str], operator.add]


def each_gift(state: Notes):
    notes = [Send("write", {"gift": gift}) for gift in state["gifts"]]
    return [*notes, "buy_stamps"] if notes else END


builder = StateGraph(Notes)
builder.add_node("write", lambda job: {"written": [f"Thanks for the {job['gift']}"]})
builder.add_node("buy_stamps", lambda s: None)
builder.add_node("post", lambda s: print("posted", len(s["written"])))
builder.add_conditional_edges(START, each_gift, ["write", "buy_stamps", END])
builder.add_edge(["write", "buy_stamps"], "post")
print(builder.compile().invoke({"gifts": []}))
