"""Test a smoke alarm."""

from typing import Literal, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Command


class Alarm(TypedDict):
    battery: int
    result: str


def press(state: Alarm) -> Command[Literal["beep", "change_battery"]]:
    return Command(goto="beep" if state["battery"] > 20 else "change_battery")


builder = StateGraph(Alarm)
builder.add_node(press)
builder.add_node("beep", lambda s: {"result": "working"})
builder.add_node("change_battery", lambda s: {"battery": 100})
builder.add_edge(START, "press")
builder.add_edge("change_battery", "press")
print(builder.compile().invoke({"battery": 90}))
