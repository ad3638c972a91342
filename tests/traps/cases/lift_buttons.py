"""Serve the calls of a lift in a small block."""

from dataclasses import dataclass
from typing import Literal

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command


@dataclass
class Lift:
    calls: tuple
    at: int = 0


def controller(lift: Lift) -> Command[Literal["floor_1", "floor_2", "__end__"]]:
    if not lift.calls:
        return Command(goto=END)
    return Command(update={"calls": lift.calls[1:]}, goto=f"floor_{lift.calls[0]}")


shaft = StateGraph(Lift).add_node(controller).add_edge(START, "controller")
for floor in (1, 2):
    shaft.add_node(f"floor_{floor}", lambda lift, floor=floor: {"at": floor})
    shaft.add_edge(f"floor_{floor}", "controller")
for snapshot in shaft.compile().stream(Lift(calls=(2, 1, 3, 1)), stream_mode="values"):
    print(snapshot)
