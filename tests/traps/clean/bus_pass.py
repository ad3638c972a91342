"""A helper changes the state object, and the node returns the changed fields."""

import asyncio
from typing import Literal

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command
from pydantic import BaseModel


class Pass(BaseModel):
    credit: int
    trips: list[str] = []


def tap(card: Pass, route: str) -> None:
    card.credit -= 2
    card.trips.append(route)


async def ride(card: Pass) -> Command[Literal["__end__"]]:
    tap(card, "route 9")
    return Command(update={"credit": card.credit, "trips": card.trips}, goto=END)


g = StateGraph(Pass).add_node(ride).add_edge(START, "ride")
assert asyncio.run(g.compile().ainvoke({"credit": 10})) == {"credit": 8, "trips": ["route 9"]}
