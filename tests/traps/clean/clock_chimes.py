"""Strike the hour on a tower clock."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph


class Clock(TypedDict):
    hour: int
    sounds: Annotated[list[str], operator.add]
    strikes: Annotated[int, operator.add]


def strike(state: Clock):
    return {"sounds": ["bong"], "strikes": 1}


b = StateGraph(Clock)
b.add_node(strike)
b.add_edge(START, "strike")
b.add_conditional_edges(
    "strike", lambda s: "strike" if s["strikes"] < s["hour"] else END, ["strike", END]
)
out = b.compile().invoke({"hour": 4})
print(out)
assert out["sounds"] == ["bong"] * 4
