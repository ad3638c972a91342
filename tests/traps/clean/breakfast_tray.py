"""Two branches of equal length meet by separate edges."""

import operator
from typing import Annotated

from langgraph.graph import START, StateGraph
from pydantic import BaseModel


class Tray(BaseModel):
    items: Annotated[list[str], operator.add] = []
    carried: Annotated[int, operator.add] = 0


g = StateGraph(Tray)
g.add_node("carry", lambda t: {"carried": 1})
for first, second in [("bread", "butter"), ("tea", "milk")]:
    for name in (first, second):
        g.add_node(name, lambda t, name=name: {"items": [name]})
    g.add_edge(START, first).add_edge(first, second).add_edge(second, "carry")
out = g.compile().invoke({})
assert out["carried"] == 1 and len(out["items"]) == 4
