"""Check a swimmer in and give them a locker."""

from typing import TypedDict

from langgraph.graph import START, StateGraph


class Visit(TypedDict):
    swimmer: str
    locker: int


def pick_locker(state: Visit):
    number = 100 + len(state["swimmer"])
    return {"locker", number}


lockers = StateGraph(Visit).add_node(pick_locker).add_edge(START, "pick_locker").compile()
pool = StateGraph(Visit)
pool.add_node("check_in", lambda s: {"swimmer": s["swimmer"].title()})
pool.add_node("lockers", lockers)
pool.add_edge(START, "check_in")
pool.add_edge("check_in", "lockers")
print(pool.compile().invoke({"swimmer": "maya"}))
