"""Run a dishwasher cycle."""

import operator
from enum import Enum
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command


class Step(str, Enum):
    LOAD = "load"
    SOAK = "soak"
    WASH = "wash"


class Cycle(TypedDict):
    greasy: bool
    log: Annotated[list[str], operator.add]


def soak(state: Cycle):
    return Command(goto=Step.WASH, update={"log": ["soaked"]})


builder = StateGraph(Cycle)
builder.add_node(Step.LOAD, lambda s: {"log": ["loaded"]})
builder.add_node(Step.SOAK, soak, destinations=(Step.WASH,))
builder.add_node(Step.WASH, lambda s: {"log": ["washed"]})
builder.add_edge(START, Step.LOAD)
builder.add_conditional_edges(
    Step.LOAD, lambda s: Step.SOAK if s["greasy"] else Step.WASH, [Step.SOAK, Step.WASH]
)
builder.add_edge(Step.WASH, END)
out = builder.compile().invoke({"greasy": True})
assert out["log"] == ["loaded", "soaked", "washed"]
print(out)
