"""Troubleshoot a boiler and call an engineer if needed."""

from typing import TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Command


class Boiler(TypedDict):
    pressure: float
    outcome: str


def diagnose(state: Boiler):
    if state["pressure"] < 0.5:
        return Command(graph=Command.PARENT, goto="engineer")
    return {"outcome": "reset it yourself"}


checks = StateGraph(Boiler).add_node(diagnose).add_edge(START, "diagnose").compile()
builder = StateGraph(Boiler)
builder.add_node("checks", checks, destinations={"engineer": "low pressure"})
builder.add_node("engineer", lambda s: {"outcome": "engineer booked"})
builder.add_node("report", lambda s: print(s["outcome"]), defer=True)
builder.add_edge(START, "checks").add_edge(START, "report")
builder.compile().invoke({"pressure": 1.4})
