"""Estimate the paint for a garden fence."""

import operator
from functools import partial
from typing import Annotated

from langgraph.graph import START, StateGraph
from langgraph.types import Send
from pydantic import BaseModel


class Fence(BaseModel):
    coats: int
    areas: list[float] = []
    litres: Annotated[float, operator.add] = 0.0


class Panel(BaseModel):
    area: float


def estimate(job, coverage):
    return {"litres": job.area * job.coats / coverage}


plan = StateGraph(Fence)
plan.add_node("pace_out", lambda f: {"areas": [3.0, 4.5]})
plan.add_node("estimate", partial(estimate, coverage=6), input_schema=Panel)
plan.add_edge(START, "pace_out")
plan.add_conditional_edges(
    "pace_out", lambda f: [Send("estimate", Panel(area=a)) for a in f.areas], ["estimate"]
)
print(plan.compile().invoke(Fence(coats=2)))
