"""Pick an orchard and load the lorry."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Send


class Harvest(TypedDict):
    rows: list[int]
    crates: Annotated[int, operator.add]


b = StateGraph(Harvest)
b.add_node("fuel_lorry", lambda s: None)
b.add_node("walk_rows", lambda s: {"rows": [4, 6]})
b.add_node("pick", lambda n: {"crates": n})
b.add_node("load", lambda s: print("loading", s["crates"], "crates"), defer=True)
b.add_edge(START, "fuel_lorry")
b.add_edge(START, "walk_rows")
b.add_conditional_edges("walk_rows", lambda s: [Send("pick", n) for n in s["rows"]], ["pick"])
b.add_edge("fuel_lorry", "load")
b.add_edge("pick", "load")
for event in b.compile().stream({"crates": 0}, stream_mode="debug"):
    if event["type"] == "task":
        print("step", event["step"], event["payload"]["name"])
