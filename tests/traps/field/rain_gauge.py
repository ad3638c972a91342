"""Report a rain gauge that gave no reading."""

from typing import TypedDict

from langgraph.graph import START, StateGraph


class Day(TypedDict, total=False):
    millimetres: float
    report: str


def read(state: Day):
    return {"millimetres": float("nan")}


def write_up(state: Day):
    return {"report": f"rain: {state['millimetres']}"}


print(StateGraph(Day).add_sequence([read, write_up]).add_edge(START, "read").compile().invoke({}))
