"""Try a change on a copy of the state; the real state is meant to stay as it is."""

from typing import TypedDict

from langgraph.graph import END, START, StateGraph


class Car(TypedDict, total=False):
    litres: int
    advice: str


def drive(car, km):
    car["litres"] -= km // 15
    return car


def reaches_coast(state: Car) -> bool:
    return drive(state.copy(), 300)["litres"] > 0


def advise(state: Car):
    what_if = drive(dict(state), 300)
    return {"advice": f"buy {-what_if['litres']} litres"}


g = StateGraph(Car).add_node(advise)
g.add_conditional_edges(START, reaches_coast, {True: END, False: "advise"})
assert g.compile().invoke({"litres": 12}) == {"litres": 12, "advice": "buy 8 litres"}
