"""Make a sandwich and ring it up."""

from typing import TypedDict

from langgraph.graph import START, StateGraph


class Prep(TypedDict):
    filling: str
    sandwich: str


class Sale(Prep):
    customer: str
    price: float


def assemble(state: Prep):
    return {"sandwich": f"{state['filling']} on rye"}


kitchen = StateGraph(Prep).add_node(assemble).add_edge(START, "assemble").compile()
shop = StateGraph(Sale)
shop.add_node("kitchen", kitchen)
shop.add_node("till", lambda s: print(s["customer"], "pays", s["price"], "for", s["sandwich"]))
shop.add_edge(START, "kitchen").add_edge("kitchen", "till")
shop.compile().invoke({"filling": "egg", "customer": "Bo", "price": 3.5})
