"""Plan a paper round and deliver to every house."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, Send


class Plan(TypedDict):
    houses: list[int]


class Round(Plan):
    delivered: Annotated[list[int], operator.add]


def dispatch(state: Plan):
    stops = [Send("deliver", {"house": n}) for n in state["houses"]]
    return Command(graph=Command.PARENT, goto=stops)


planner = StateGraph(Plan).add_node(dispatch).add_edge(START, "dispatch").compile()
builder = StateGraph(Round)
builder.add_node("planner", planner, destinations=("deliver",))
builder.add_node("deliver", lambda stop: {"delivered": [stop["house"]]})
builder.add_edge(START, "planner").add_edge("deliver", END)
print(builder.compile().invoke({"houses": [1, 3, 7]}))
