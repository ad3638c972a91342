"""Ask a manager for five days off."""

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt
from pydantic import BaseModel


class Leave(BaseModel):
    days_left: int
    note: str = ""


def ask_manager(leave: Leave):
    return Command(goto="deduct" if interrupt("five days in May?") == "yes" else "decline")


hr = StateGraph(Leave)
hr.add_node(ask_manager, destinations={"deduct": "yes", "decline": "no"})
hr.add_node("deduct", lambda leave: {"days_left": leave.days_left - 5})
hr.add_node("decline", lambda leave: {"note": "sorry"})
hr.add_edge(START, "ask_manager")
hr.add_edge("ask_manager", "deduct")
app = hr.compile(checkpointer=InMemorySaver())
thread = {"configurable": {"thread_id": "may"}}
app.invoke(Leave(days_left=20), thread)
print(app.invoke(Command(resume="no"), thread))
