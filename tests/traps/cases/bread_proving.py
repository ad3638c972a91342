"""Let dough rise until it has doubled."""

from langgraph.graph import START, StateGraph
from pydantic import BaseModel


class Dough(BaseModel):
    volume: int
    baked: bool = False


def risen(dough: Dough):
    if dough.volume < 200:
        return "not yet"
    if dough.volume == 200:
        return "doubled"


proving = StateGraph(Dough)
proving.add_node("wait", lambda d: {"volume": d.volume + 40})
proving.add_node("bake", lambda d: {"baked": True})
proving.add_edge(START, "wait")
proving.add_conditional_edges("wait", risen, {"not yet": "wait", "doubled": "bake"})
day = StateGraph(Dough).add_node("loaf", proving.compile()).add_edge(START, "loaf")
print(day.compile().invoke(Dough(volume=100)))
