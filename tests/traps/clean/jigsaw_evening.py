"""Do a jigsaw until time runs out."""

from typing import Literal, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.managed import IsLastStep, RemainingSteps


class Jigsaw(TypedDict):
    placed: int
    remaining_steps: RemainingSteps
    is_last_step: IsLastStep


def place(state: Jigsaw):
    return None if state["is_last_step"] else {"placed": state["placed"] + 1}


def more(state: Jigsaw) -> Literal["place", "__end__"]:
    return "place" if state["remaining_steps"] > 2 else END


builder = StateGraph(Jigsaw).add_node(place).add_edge(START, "place")
builder.add_conditional_edges("place", more)
print(builder.compile().invoke({"placed": 0}, {"recursion_limit": 8}))
