"""Fill a canal lock until the levels match."""

from typing import TypedDict

from langgraph.graph import END, START, StateGraph


class Lock(TypedDict):
    gap_cm: int


def next_move(state: Lock):
    return "more" if state["gap_cm"] > 0 else END


b = StateGraph(Lock)
b.add_node("open_paddle", lambda s: {"gap_cm": s["gap_cm"] - 40})
b.add_node("measure", lambda s: print("gap", s["gap_cm"]))
b.add_edge(START, "open_paddle")
b.add_edge("open_paddle", "measure")
b.add_conditional_edges("measure", next_move, {"more": "open_paddle"})
print(b.compile().invoke({"gap_cm": 80}))
