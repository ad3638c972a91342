"""Send to a compiled subgraph that fills in the rest of its own state."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Send


class Takings(TypedDict):
    pounds: Annotated[int, operator.add]


class Street(Takings):
    houses: list[int]


class House(Takings):
    panes: int
    minutes: int


job = StateGraph(House, output_schema=Takings)
job.add_node("wash", lambda h: {"minutes": 3 * h["panes"]})
job.add_node("bill", lambda h: {"pounds": h["minutes"] // 2})
job.add_edge(START, "wash").add_edge("wash", "bill")
g = StateGraph(Street).add_node("job", job.compile())
g.add_conditional_edges(START, lambda s: [Send("job", {"panes": n}) for n in s["houses"]], ["job"])
assert g.compile().invoke({"houses": [4, 10]})["pounds"] == 21
