"""Deliver to each house, and count the takings."""

import operator
from typing import Annotated, Literal, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send


class Round(TypedDict):
    done: Annotated[list[str], operator.add]


def set_off(state: Round) -> Command[Literal["deliver", "count"]]:
    sends = [Send("deliver", house) for house in ("2", "4")]
    return Command(goto=[sends, "count"])


b = StateGraph(Round).add_node(set_off).add_edge(START, "set_off")
b.add_node("deliver", lambda house: {"done": [house]}).add_node(
    "count", lambda state: {"done": ["counted"]}
)
print(b.compile().invoke({"done": []}))
