"""Make a coffee to order."""

from dataclasses import dataclass

from langgraph.graph import START, StateGraph


@dataclass
class Order:
    drink: str
    milk_type: str = "whole"
    ticket: str = ""


def barista(state: Order):
    return {"ticket": f"{state.drink} with {state.milk_type} milk"}


builder = StateGraph(Order)
builder.add_node(barista)
builder.add_edge(START, "barista")
print(builder.compile().invoke({"drink": "latte", "milk_typ": "oat"}))
