"""Workers read an optional payload key, which is no state key, with a default."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Send


class Lunch(TypedDict):
    orders: list[dict]
    bread: str
    made: Annotated[list[str], operator.add]


def tickets(state: Lunch):
    return [Send("make", {**order, "bread": state["bread"]}) for order in state["orders"]]


def make(ticket):
    ticket_line = f"{ticket['filling']} on {ticket.get('bread', 'white')}"
    return {"made": [f"{ticket_line}, {ticket.get('sauce', 'plain')}"]}


g = StateGraph(Lunch).add_node(make).add_conditional_edges(START, tickets, ["make"])
orders = [{"filling": "egg"}, {"filling": "ham", "sauce": "mustard"}]
out = g.compile().invoke({"orders": orders, "bread": "rye"})
assert out["made"] == ["egg on rye, plain", "ham on rye, mustard"]
