"""Estimate the paint needed for a room."""

import operator
from functools import partial
from typing import TypedDict

from langgraph.graph import START, StateGraph
from pydantic import Field


class Room(TypedDict):
    area: float
    litres: float


class Painting(Room):
    coats: int = Field(default=2, description="Coats of paint")


def estimate(state: Painting, coverage: float):
    area, coats = operator.itemgetter("area", "coats")(state)
    return {"litres": area * coats / coverage}


inner = StateGraph(Painting)
inner.add_node("estimate", partial(estimate, coverage=12.0))
inner.add_edge(START, "estimate")
outer = StateGraph(Room)
outer.add_node("painting", inner.compile())
outer.add_edge(START, "painting")
print(outer.compile().invoke({"area": 36.0}))
