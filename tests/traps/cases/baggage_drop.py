"""Weigh a suitcase at the baggage drop."""

from typing import Literal, TypedDict

from langgraph.graph import END, START, StateGraph


class Suitcase(TypedDict, total=False):
    kilos: int
    fee: int


def too_heavy(state: Suitcase) -> Literal["pay", "__end__"]:
    if state["kilos"] > 23:
        state["fee"] = 12 * (state["kilos"] - 23)
        return "pay"
    return END


desk = StateGraph(Suitcase)
desk.add_node("weigh", lambda s: {"kilos": 27})
desk.add_node("pay", lambda s: print("to pay:", s.get("fee", 0)))
desk.add_edge(START, "weigh")
desk.add_conditional_edges("weigh", too_heavy)
desk.compile().invoke({})
