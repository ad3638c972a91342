"""Plan a walk once and reuse the plan."""

from typing import TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph


class Walk(TypedDict, total=False):
    start: str
    route: list[str]


def plan(state: Walk):
    try:
        route = state["route"]
    except KeyError:
        print("planning a new route")
        route = [state["start"], "bridge", "pub"]
    return {"route": route}


app = StateGraph(Walk).add_node(plan).add_edge(START, "plan").compile(InMemorySaver())
config = {"configurable": {"thread_id": "sunday"}}
print(app.invoke({"start": "church"}, config))
print(app.invoke({"start": "church"}, config))
