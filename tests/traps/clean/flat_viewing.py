"""Skip both checks, and the list edge behind them, when a flat is already let."""

from typing import TypedDict

from langgraph.graph import START, StateGraph


class Flat(TypedDict, total=False):
    let: bool
    credit: bool
    references: bool
    answer: str


def available(state: Flat):
    return ["apologise"] if state["let"] else ["check_credit", "check_references"]


g = StateGraph(Flat)
g.add_node("apologise", lambda s: {"answer": "already let"})
g.add_node("check_credit", lambda s: {"credit": True})
g.add_node("check_references", lambda s: {"references": True})
g.add_node("offer", lambda s: {"answer": "yours"})
g.add_conditional_edges(START, available, ["apologise", "check_credit", "check_references"])
g.add_edge(["check_credit", "check_references"], "offer")
results = g.compile().batch([{"let": True}, {"let": False}])
assert [r["answer"] for r in results] == ["already let", "yours"]
