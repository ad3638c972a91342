"""update_state(as_node=...) between two runs picks the next node and changes a value; the timeline should say so."""

from typing import Literal, TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph


class Plot(TypedDict):
    rent: int
    agreed: bool


def verdict(state: Plot) -> Literal["sign", "quote"]:
    return "sign" if state["agreed"] else "quote"


lease = StateGraph(Plot)
lease.add_node("quote", lambda state: {"rent": state["rent"] + 10})
lease.add_node("haggle", lambda state: {}).add_node("sign", lambda state: {})
lease.add_edge(START, "quote").add_edge("quote", "haggle").add_conditional_edges("haggle", verdict)
lease = lease.compile(InMemorySaver(), interrupt_before=["haggle"])
thread = {"configurable": {"thread_id": "plot 9"}}
lease.invoke({"rent": 50, "agreed": False}, thread)
lease.update_state(thread, {"rent": 5}, as_node="haggle")
lease.invoke(None, thread)
print(lease.invoke(None, thread))
