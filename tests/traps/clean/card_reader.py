"""Take a payment, falling back to cash."""

from typing import Literal, TypedDict

from langgraph.errors import NodeError
from langgraph.graph import END, START, StateGraph
from langgraph.types import Command


class Sale(TypedDict, total=False):
    amount: int
    note: str
    paid_by: str


def take_card(state: Sale):
    if state["amount"] > 100:
        raise ConnectionError("the reader could not reach the bank")
    return {"paid_by": "card"}


def recover(state: Sale, error: NodeError) -> Command[Literal["take_cash"]]:
    return Command(update={"note": f"{error.node}: {error.error}"}, goto="take_cash")


builder = StateGraph(Sale)
builder.add_node(take_card, error_handler=recover, destinations=("take_cash", END))
builder.add_node("take_cash", lambda s: {"paid_by": "cash"})
builder.add_edge(START, "take_card").add_edge("take_cash", END)
print(builder.compile().invoke({"amount": 120}))
