"""Pay an expense claim once it is signed off."""

from typing import TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt


class Claim(TypedDict, total=False):
    amount: int
    receipts: bool
    signed: bool
    paid: int


b = StateGraph(Claim)
b.add_node("check_receipts", lambda s: {"receipts": True})
b.add_node("open_ticket", lambda s: None)
b.add_node("sign_off", lambda s: {"signed": interrupt(f"pay {s['amount']}?")})
b.add_node("pay", lambda s: {"paid": s["amount"] if s["signed"] and s["receipts"] else 0})
b.add_edge(START, "check_receipts")
b.add_edge(START, "open_ticket")
b.add_edge("open_ticket", "sign_off")
b.add_edge(["check_receipts", "sign_off"], "pay")
app = b.compile(checkpointer=InMemorySaver())
config = {"configurable": {"thread_id": "claim-3"}}
print(app.invoke({"amount": 72}, config)["__interrupt__"][0].value)
assert app.invoke(Command(resume=True), config)["paid"] == 72
