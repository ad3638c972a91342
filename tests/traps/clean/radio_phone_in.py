"""A radio host remembers only the last few lines."""

from dataclasses import dataclass, field

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph


@dataclass
class Show:
    caller: str = ""
    recent: list = field(default_factory=list)


def host(state: Show):
    lines = state.recent + [("user", state.caller), ("assistant", f"Thanks for {state.caller}")]
    return {"recent": lines[-3:]}


builder = StateGraph(Show).add_node(host).add_edge(START, "host")
show = builder.compile(checkpointer=InMemorySaver())
for topic in ["potholes", "bins", "buses"]:
    out = show.invoke({"caller": topic}, {"configurable": {"thread_id": "tuesday"}})
print(out["recent"])
