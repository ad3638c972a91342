"""Leave a subgraph by Command.PARENT, carrying the shared key; the other is private."""

from typing import TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Command


class Job(TypedDict, total=False):
    lock: str
    van: str


class Call(Job, total=False):
    on_hold: int


def dispatch(state: Call):
    return Command(graph=Command.PARENT, goto="load_van", update={"lock": state["lock"]})


phone = StateGraph(Call).add_node("ask", lambda s: {"lock": "mortice", "on_hold": 3})
phone.add_node(dispatch).add_edge(START, "ask").add_edge("ask", "dispatch")
g = StateGraph(Job).add_node("phone", phone.compile(), destinations=("load_van",))
g.add_node("load_van", lambda s: {"van": f"{s['lock']} picks"}).add_edge(START, "phone")
assert g.compile().invoke({}) == {"lock": "mortice", "van": "mortice picks"}
