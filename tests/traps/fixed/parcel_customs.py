"""Take a parcel through a customs desk."""

from typing import Literal, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command


class Parcel(TypedDict, total=False):
    contents: str
    held: bool
    delivered: bool


def scan(state: Parcel) -> Command[Literal["hold", "deliver"]]:
    return Command(goto="hold" if state["contents"] == "seeds" else "deliver")


b = StateGraph(Parcel)
b.add_node(scan)
b.add_node("hold", lambda s: {"held": True})
b.add_node("deliver", lambda s: {"delivered": True})
b.add_edge(START, "scan")
b.add_edge("hold", END)
b.add_edge("deliver", END)
print(b.compile().invoke({"contents": "seeds"}))
