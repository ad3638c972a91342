"""Confirm and pay the rent."""

from typing import TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import interrupt


class Rent(TypedDict):
    amount: int
    status: str


def pay(state: Rent):
    try:
        ok = interrupt(f"Pay {state['amount']}?")
        return {"status": "paid" if ok else "cancelled"}
    except Exception:
        return {"status": "failed"}


builder = StateGraph(Rent).add_node(pay).add_edge(START, "pay")
graph = builder.compile(checkpointer=InMemorySaver())
print(graph.invoke({"amount": 800}, {"configurable": {"thread_id": "june"}}))
