"""One node invokes a subgraph four times; the timeline should show or count all four."""

from typing import TypedDict

from langgraph.graph import START, StateGraph


class Tyre(TypedDict):
    corner: str
    bar: float


class Car(TypedDict):
    checked: int


pump = StateGraph(Tyre).add_node("inflate", lambda state: {"bar": 2.2})
pump = pump.add_edge(START, "inflate").compile()


def walk_round(state: Car):
    return {"checked": len([pump.invoke({"corner": c}) for c in ("FL", "FR", "RL", "RR")])}


print(StateGraph(Car).add_node(walk_round).add_edge(START, "walk_round").compile().invoke({}))
