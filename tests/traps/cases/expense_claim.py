"""Check an expense claim before paying it."""

from typing import TypedDict

from langgraph.graph import START, StateGraph


class Claim(TypedDict):
    amount: int
    flagged: bool
    status: str


def check(state: Claim):
    if state["amount"] > 500:
        return {"flagged": True, "status": "checked"}
    return {"status": "checked"}


builder = StateGraph(Claim)
builder.add_node(check)
builder.add_node("audit", lambda s: {"status": "audited"})
builder.add_node("pay", lambda s: {"status": "paid"})
builder.add_edge(START, "check")
builder.add_conditional_edges("check", lambda s: s["flagged"], {True: "audit", False: "pay"})
print(builder.compile().invoke({"amount": 40}))
