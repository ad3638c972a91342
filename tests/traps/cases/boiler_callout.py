"""Handle a phone call about a broken boiler."""

from typing import TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Command


class Call(TypedDict, total=False):
    fault_code: str
    urgent: bool
    van: str


def escalate(state: Call):
    return Command(graph=Command.PARENT, goto="send_van", update={"urgent": True})


desk = StateGraph(Call)
desk.add_node("read_display", lambda s: {"fault_code": "F22"})
desk.add_node(escalate)
desk.add_edge(START, "read_display")
desk.add_edge("read_display", "escalate")

b = StateGraph(Call)
b.add_node("desk", desk.compile(), destinations=("send_van",))
b.add_node("send_van", lambda s: {"van": f"parts for {s.get('fault_code', 'unknown fault')}"})
b.add_edge(START, "desk")
print(b.compile().invoke({}))
