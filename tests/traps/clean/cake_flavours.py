"""Bake a cake, then go back and try another icing."""

import operator
from typing import Annotated, TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph


class Cake(TypedDict):
    icing: str
    steps: Annotated[list[str], operator.add]


builder = StateGraph(Cake)
builder.add_node("bake", lambda s: {"steps": ["baked"]})
builder.add_node("ice", lambda s: {"steps": [f"iced with {s['icing']}"]})
builder.add_edge(START, "bake").add_edge("bake", "ice")
app = builder.compile(checkpointer=InMemorySaver())
config = {"configurable": {"thread_id": "cake"}}
print(app.invoke({"icing": "lemon"}, config))
before = next(s for s in app.get_state_history(config) if s.next == ("ice",))
print(app.invoke(None, before.config))
fork = app.update_state(before.config, {"icing": "coffee"})
print(app.invoke(None, fork))
