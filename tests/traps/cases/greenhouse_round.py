"""Do the morning round of a greenhouse."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Send


class Round(TypedDict):
    moisture: dict[str, int]
    watered: Annotated[list[str], operator.add]
    diary: str


def dry_beds(state: Round):
    return [Send("water", {"bed": bed}) for bed, m in state["moisture"].items() if m < 30]


b = StateGraph(Round)
b.add_node("probe", lambda s: {"moisture": {"basil": 55, "chilli": 41}})
b.add_node("water", lambda job: {"watered": [job["bed"]]})
b.add_node("write_diary", lambda s: {"diary": f"{len(s['watered'])} beds watered"})
b.add_edge(START, "probe")
b.add_conditional_edges("probe", dry_beds, ["water"])
b.add_edge("water", "write_diary")
b.add_edge("write_diary", END)
print(b.compile().invoke({"watered": []}))
