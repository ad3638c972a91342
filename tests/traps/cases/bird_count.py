"""Count the birds on a garden feeder."""

from dataclasses import dataclass
from typing import Annotated

from langgraph.graph import END, START, StateGraph


def tally(seen: dict, new: dict) -> dict:
    for bird, number in new.items():
        seen[bird] = seen.get(bird, 0) + number
    return seen


@dataclass
class Garden:
    birds: Annotated[dict, tally]
    cat_about: bool = False


hour = StateGraph(Garden)
hour.add_node("watch", lambda g: {"birds": {"robin": 2}})
hour.add_node("shoo_cat", lambda g: {"cat_about": False})
hour.add_edge(START, "watch")
hour.add_conditional_edges("watch", lambda g: g.cat_about, {True: "shoo_cat", False: END})
print(hour.compile().invoke({"birds": {"robin": 1}}))
