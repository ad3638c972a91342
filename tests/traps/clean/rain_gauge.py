"""Average a week's rainfall with some readings missing."""

import math
from typing import TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph


class Rain(TypedDict):
    readings: list[float]
    last_year: float
    mean: float
    change: float


def average(state: Rain):
    known = [r for r in state["readings"] if not math.isnan(r)]
    return {"mean": sum(known) / len(known) if known else math.nan}


def compare(state: Rain):
    return {**state, "change": state["mean"] - state["last_year"]}


builder = StateGraph(Rain).add_sequence([average, compare]).add_edge(START, "average")
app = builder.compile(checkpointer=InMemorySaver())
week = {"readings": [2.0, float("nan"), 4.0], "last_year": float("nan")}
print(app.invoke(week, {"configurable": {"thread_id": "week-1"}}))
