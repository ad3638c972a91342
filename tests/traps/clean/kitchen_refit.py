"""Pause for the inspector while half of a list edge is already filled."""

from dataclasses import dataclass

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph


@dataclass
class Refit:
    tiled: bool = False
    wired: bool = False
    passed: bool = False
    finished: bool = False


g = StateGraph(Refit)
g.add_node("tile", lambda r: {"tiled": True})
g.add_node("wire", lambda r: {"wired": True})
g.add_node("inspect", lambda r: {"passed": r.wired})
g.add_node("hand_over", lambda r: {"finished": r.tiled and r.passed})
g.add_edge(START, "tile").add_edge(START, "wire").add_edge("wire", "inspect")
g.add_edge(["tile", "inspect"], "hand_over")
app = g.compile(checkpointer=InMemorySaver(), interrupt_before=["inspect"])
job = {"configurable": {"thread_id": "no-14"}}
assert not app.invoke(Refit(), job)["finished"]
assert app.get_state(job).next == ("inspect",)
assert app.invoke(None, job)["finished"]
