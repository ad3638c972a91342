"""Switch the heating on when a room is cold."""

from dataclasses import dataclass
from functools import partial

from langgraph.graph import END, START, StateGraph


@dataclass
class Room:
    degrees: float = 0.0
    heating: bool = False


def below(threshold, room):
    return room.degrees < threshold


house = StateGraph(Room)
house.add_node("sense", lambda room: {"degrees": 15.5})
house.add_node("heat", lambda room: {"heating": True})
house.add_edge(START, "sense")
house.add_conditional_edges("sense", partial(below, 18), {"True": "heat", "False": END})
try:
    print(house.compile().invoke(Room()))
except Exception as error:
    print("thermostat fault:", error)
