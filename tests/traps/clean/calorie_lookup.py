"""Look up a snack's calories, remembering the answer."""

from typing import TypedDict

from langgraph.cache.memory import InMemoryCache
from langgraph.graph import START, StateGraph
from langgraph.types import CachePolicy


class Snack(TypedDict):
    name: str
    calories: int
    label: str


def look_up(state: Snack):
    print("looking up", state["name"])
    return {"calories": {"apple": 80}[state["name"]]}


builder = StateGraph(Snack)
builder.add_node(look_up, cache_policy=CachePolicy(ttl=60))
builder.add_node("describe", lambda s: {"label": f"{s['calories']} kcal"})
builder.add_edge(START, "look_up").add_edge("look_up", "describe")
graph = builder.compile(cache=InMemoryCache())
for _ in range(2):
    print(list(graph.stream({"name": "apple"})))
