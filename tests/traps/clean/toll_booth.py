"""Charge a vehicle at a toll booth and count the traffic."""

from typing import Literal, TypedDict

from langgraph.graph import END, START, StateGraph


class Booth(TypedDict, total=False):
    axles: int
    toll: int
    counted: bool


def lane(state: Booth) -> Literal["car_rate", "truck_rate"]:
    return "truck_rate" if state["axles"] > 2 else "car_rate"


b = StateGraph(Booth)
b.add_node("sense", lambda s: {"axles": 4})
b.add_node("car_rate", lambda s: {"toll": 2})
b.add_node("truck_rate", lambda s: {"toll": 7})
b.add_node("count_traffic", lambda s: {"counted": True})
b.add_edge(START, "sense")
b.add_edge("sense", "count_traffic")
b.add_conditional_edges("sense", lane)
for name in ("car_rate", "truck_rate", "count_traffic"):
    b.add_edge(name, END)
out = b.compile().invoke({})
print(out)
assert out == {"axles": 4, "toll": 7, "counted": True}
