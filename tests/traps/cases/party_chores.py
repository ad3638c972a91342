"""Share out the chores before a party."""

import operator
from typing import Annotated, Literal, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Command


class Party(TypedDict):
    done: Annotated[list[str], operator.add]


def plan(state: Party) -> Command[Literal["shop", "sweep", "decorate"]]:
    indoors = ["sweep", "decorate"]
    return Command(goto=["shop", indoors])


builder = StateGraph(Party)
builder.add_node(plan)
for chore in ("shop", "sweep", "decorate"):
    builder.add_node(chore, lambda state, chore=chore: {"done": [chore]})
builder.add_edge(START, "plan")
print(builder.compile().invoke({"done": []}))
