"""Chase late rent, then close the month's books."""

from dataclasses import dataclass
from typing import Literal

from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send


@dataclass
class Ledger:
    owed: dict
    checked: bool = False
    closed: bool = False


def find_arrears(ledger: Ledger) -> Command[Literal["remind"]]:
    letters = [Send("remind", flat) for flat, pounds in ledger.owed.items() if pounds]
    return Command(update={"checked": True}, goto=letters)


office = StateGraph(Ledger)
office.add_node(find_arrears)
office.add_node("remind", lambda flat: print("letter to flat", flat))
office.add_node("close_month", lambda ledger: {"closed": True}, defer=True)
office.add_edge(START, "find_arrears")
office.add_edge("remind", "close_month")
print(office.compile().invoke(Ledger({"1a": 0, "1b": 0})))
