"""Admit a traveller to an airport lounge."""

from typing import TypedDict

from langgraph.graph import START, StateGraph


class Ticket(TypedDict):
    seat: str


class Traveller(Ticket, total=False):
    gold: bool
    door: str


def scan(state: Ticket):
    return {"seat": state["seat"].upper()}


def door(state: Traveller):
    return "admit" if state.get("gold") else "refuse"


b = StateGraph(Traveller)
b.add_node(scan)
b.add_node("admit", lambda s: {"door": "open"})
b.add_node("refuse", lambda s: {"door": "shut"})
b.add_edge(START, "scan")
b.add_conditional_edges("scan", door, ["admit", "refuse"])
print(b.compile().invoke({"seat": "4c", "gold": True}))
