"""Follow a relay from the stand, and leave a second one early."""

from typing import TypedDict

from langgraph.graph import START, StateGraph


class Race(TypedDict):
    metres: int


def first_leg(state: Race):
    print("first runner off")
    return {"metres": 100}


def second_leg(state: Race):
    print("second runner off")
    return {"metres": 200}


graph = (
    StateGraph(Race).add_sequence([first_leg, second_leg]).add_edge(START, "first_leg").compile()
)
for event in graph.stream({"metres": 0}):
    print("seen", event)
for event in graph.stream({"metres": 0}):
    break
print("gone home")
