"""Quote for a house move."""

from typing import TypedDict

from langchain_core.runnables import RunnableLambda
from langgraph.graph import START, StateGraph


class Load(TypedDict, total=False):
    boxes: int


class Quote(Load, total=False):
    stairs: int
    pounds: int


visit = StateGraph(Load)
visit.add_node("measure", RunnableLambda(lambda s: {"boxes": 40, "stairs": 3}))
visit.add_edge(START, "measure")

firm = StateGraph(Quote)
firm.add_node("visit", visit.compile())
firm.add_node("price", lambda s: {"pounds": 5 * s["boxes"] + 20 * s.get("stairs", 0)})
firm.add_edge(START, "visit").add_edge("visit", "price")
print(firm.compile().invoke({}))
