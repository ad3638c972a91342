"""Confirm a donation."""

from typing import TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphBubbleUp
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt


class Gift(TypedDict, total=False):
    amount: int
    status: str


def donate(state: Gift):
    try:
        return {"status": "sent" if interrupt(f"Give {state['amount']}?") else "kept"}
    except GraphBubbleUp:
        raise
    except Exception:
        return {"status": "failed"}


app = StateGraph(Gift).add_node(donate).add_edge(START, "donate").compile(InMemorySaver())
config = {"configurable": {"thread_id": "gift"}}
assert "__interrupt__" in app.invoke({"amount": 10}, config)
print(app.invoke(Command(resume="yes"), config))
