"""Hail a boat by radio until it answers."""

from typing import Literal, TypedDict

from langgraph.graph import END, START, StateGraph


class Call(TypedDict):
    tries: int
    heard: bool


def again(state: Call) -> Literal["wait", "log_call"]:
    return "log_call" if state["heard"] else "wait"


b = StateGraph(Call)
b.add_node("hail", lambda s: {"tries": s["tries"] + 1, "heard": s["tries"] == 3})
b.add_node("wait", lambda s: {})
b.add_node("log_call", lambda s: print("answered on try", s["tries"]))
b.add_edge(START, "hail")
b.add_conditional_edges("hail", again)
b.add_edge("wait", "hail")
b.add_edge("log_call", END)
assert b.compile().invoke({"tries": 0, "heard": False})["tries"] == 4
