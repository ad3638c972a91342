"""Work out the fare for a taxi ride."""

from typing import TypedDict

from langgraph.graph import END, START, StateGraph


class Ride(TypedDict, total=False):
    km: int
    hour: int
    fare: int


def meter(state: Ride):
    return {"fare": 3 + 2 * state["km"], "night_fee": 5 if state["hour"] >= 22 else 0}


def settle(state: Ride):
    return {"fare": state["fare"] + state.get("night_fee", 0)}


b = StateGraph(Ride).add_sequence([meter, settle])
b.add_edge(START, "meter")
b.add_edge("settle", END)
print(b.compile().invoke({"km": 10, "hour": 23}))
