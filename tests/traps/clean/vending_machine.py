"""Catch a KeyError inside the router and route None through the path map."""

from langgraph.graph import START, StateGraph
from pydantic import BaseModel

SLOTS = {"A1": "drop"}


class Choice(BaseModel):
    code: str
    outcome: str = ""


def look_up(choice: Choice):
    try:
        return SLOTS[choice.code]
    except KeyError:
        return None


g = StateGraph(Choice)
g.add_node("drop", lambda c: {"outcome": "crisps"})
g.add_node("refund", lambda c: {"outcome": "coins"})
g.add_conditional_edges(START, look_up, {"drop": "drop", None: "refund"})
app = g.compile()
assert [app.invoke({"code": c})["outcome"] for c in ("A1", "Z9")] == ["crisps", "coins"]
