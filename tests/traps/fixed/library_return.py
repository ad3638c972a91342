"""Process a book handed back at the desk."""

from typing import Literal, TypedDict

from langgraph.graph import END, START, StateGraph


class Loan(TypedDict, total=False):
    days_late: int
    fine: int
    receipt: str


def lateness(state: Loan) -> Literal["charge", "waive"]:
    return "charge" if state["days_late"] > 0 else "waive"


b = StateGraph(Loan)
b.add_node("charge", lambda s: {"fine": 20 * s["days_late"]})
b.add_node("waive", lambda s: {"fine": 0})
b.add_node("print_receipt", lambda s: {"receipt": f"{s['fine']}p due"})
b.add_conditional_edges(START, lateness)
b.add_edge("charge", "print_receipt")
b.add_edge("waive", "print_receipt")
b.add_edge("print_receipt", END)
print(b.compile().invoke({"days_late": 4}))
