"""Proof a poster before printing it."""

from dataclasses import dataclass

from langgraph.checkpoint.memory import MemorySaver
from langgraph.graph import START, StateGraph


@dataclass
class Job:
    title: str
    proofs: int = 0
    printed: bool = False


builder = StateGraph(Job)
builder.add_node("proof", lambda s: {"proofs": s.proofs + 1})
builder.add_node("press", lambda s: {"printed": True})
builder.add_edge(START, "proof")
builder.add_edge("proof", "press")
shop = builder.compile(checkpointer=MemorySaver(), interrupt_before=["press"])
thread = {"configurable": {"thread_id": "poster"}}
job = {"title": "Summer fete"}
for event in shop.stream(job, thread):
    print(event)
print("Proof looks fine, carry on.")
for event in shop.stream(job, thread):
    print(event)
