"""Go back to an earlier checkpoint, take the other branch, and resume."""

import operator
from typing import Annotated, TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph


class Claim(TypedDict, total=False):
    receipt: bool
    log: Annotated[list, operator.add]


b = StateGraph(Claim)
for name in ("look", "refund", "refuse", "notify"):
    b.add_node(name, lambda state, name=name: {"log": [name]})
b.add_edge(START, "look").add_edge("refund", "notify").add_edge("refuse", "notify")
b.add_conditional_edges(
    "look", lambda s: "refund" if s["receipt"] else "refuse", ["refund", "refuse"]
)
graph = b.compile(checkpointer=InMemorySaver(), interrupt_before=["notify"])
config = {"configurable": {"thread_id": "claim"}}
graph.invoke({"receipt": True}, config)
old = next(h for h in graph.get_state_history(config) if h.next == ("refund",))
graph.invoke(None, graph.update_state(old.config, {"receipt": False}, as_node="look"))
print(graph.invoke(None, config))
