"""Loop close to the recursion limit, and stop in time by RemainingSteps."""

from typing import Literal, TypedDict

from langgraph.errors import GraphRecursionError
from langgraph.graph import END, START, StateGraph
from langgraph.managed import RemainingSteps


class Puzzle(TypedDict):
    solved: int
    remaining: RemainingSteps


def carry_on(state: Puzzle) -> Literal["solve_clue", "__end__"]:
    return END if state["remaining"] <= 2 else "solve_clue"


g = StateGraph(Puzzle).add_node("solve_clue", lambda s: {"solved": s["solved"] + 1})
g.add_edge(START, "solve_clue").add_conditional_edges("solve_clue", carry_on)
try:
    solved = g.compile().invoke({"solved": 0}, {"recursion_limit": 40})["solved"]
except GraphRecursionError:
    solved = 0
assert solved == 38
