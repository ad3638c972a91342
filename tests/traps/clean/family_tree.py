"""Walk a family tree by Sends; a person with no children sends nothing."""

import operator
from typing import Annotated, Literal, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send

CHILDREN = {"Ada": ["Ben", "Cleo"], "Ben": ["Dev"], "Cleo": [], "Dev": []}


class Tree(TypedDict):
    founder: str
    people: Annotated[set[str], operator.or_]


def visit(name: str) -> Command[Literal["visit"]]:
    return Command(update={"people": {name}}, goto=[Send("visit", c) for c in CHILDREN[name]])


g = StateGraph(Tree).add_node(visit)
g.add_conditional_edges(START, lambda s: Send("visit", s["founder"]), ["visit"])
assert g.compile().invoke({"founder": "Ada"})["people"] == set(CHILDREN)
