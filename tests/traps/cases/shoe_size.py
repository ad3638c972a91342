"""Ask a bowler for their shoe size."""

from dataclasses import dataclass

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import interrupt


@dataclass
class Hire:
    bowler: str
    size: int = 0


class Counterhand:
    def ask_size(self, state: Hire):
        for attempt in range(3):
            try:
                return {"size": int(interrupt("What size are you?"))}
            except (ValueError, Exception):
                print("Sorry, I did not catch that.")
        raise RuntimeError("no usable shoe size")


builder = StateGraph(Hire)
builder.add_node("ask_size", Counterhand().ask_size)
builder.add_edge(START, "ask_size")
graph = builder.compile(checkpointer=InMemorySaver())
print(graph.invoke(Hire("Lee"), {"configurable": {"thread_id": "lane-2"}}))
