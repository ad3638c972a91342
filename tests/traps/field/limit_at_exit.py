"""The loop does reach its exit, in the very last allowed step; the limit is one too low."""

from typing import Literal, TypedDict

from langgraph.graph import END, START, StateGraph


class Pool(TypedDict):
    lengths: int


def swim(state: Pool):
    return {"lengths": state["lengths"] + 1}


def tired(state: Pool) -> Literal["swim", "__end__"]:
    return END if state["lengths"] >= 4 else "swim"


lane = StateGraph(Pool).add_node(swim).add_edge(START, "swim").add_conditional_edges("swim", tired)
lane.compile().invoke({"lengths": 0}, {"recursion_limit": 4})
