"""Sell a cinema ticket at the kiosk."""

from dataclasses import dataclass
from typing import Literal

from langgraph.graph import StateGraph
from langgraph.types import Command


@dataclass
class Sale:
    has_card: bool
    paid: bool = False
    ticket: str = ""


class Till:
    def __call__(self, sale: Sale) -> Command[Literal["card", "cash"]]:
        return Command(goto="card" if sale.has_card else "cash")


kiosk = StateGraph(Sale)
kiosk.add_node("till", Till())
kiosk.add_node("card", lambda sale: {"paid": True})
kiosk.add_node("cash", lambda sale: {"paid": True})
kiosk.add_node("issue_ticket", lambda sale: {"ticket": "row F"}, defer=True)
kiosk.set_entry_point("till")
kiosk.add_edge(["card", "cash"], "issue_ticket")
print(kiosk.compile().invoke(Sale(has_card=True)))
