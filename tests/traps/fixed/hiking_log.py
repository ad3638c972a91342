"""Keep the log of a day's hike."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph


class Hike(TypedDict):
    stops: Annotated[list[str], operator.add]
    weather: str


def climb(state: Hike):
    return {"stops": ["ridge"]}


def look_up(state: Hike):
    return {"weather": "fog"}


def descend(state: Hike):
    return {"stops": ["hut"]}


b = StateGraph(Hike).add_sequence([climb, look_up, descend])
b.add_edge(START, "climb")
b.add_edge("descend", END)
print(b.compile().invoke({"stops": ["car park"], "weather": "clear"}))
