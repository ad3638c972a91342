"""Total up the steps walked in a day."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from langgraph.graph import END, START, StateGraph


@dataclass
class Day:
    steps: Annotated[int, "add"] = 0


def walk(state: Day, distance: int):
    return {"steps": distance}


builder = StateGraph(Day)
builder.add_node("morning", partial(walk, distance=4000))
builder.add_node("evening", partial(walk, distance=2500))
builder.add_edge(START, "morning")
builder.add_edge("morning", "evening")
builder.add_edge("evening", END)
print("Total:", builder.compile().invoke(Day())["steps"])
