"""Collect a pupil's marks into a report card."""

import asyncio
from typing import Annotated

from langgraph.graph import START, StateGraph
from pydantic import BaseModel


def merge_marks(old: dict, new: dict) -> dict:
    return {**old, **new}


class Card(BaseModel):
    pupil: str
    marks: Annotated[dict[str, int], "merge_marks"] = {}


async def maths(state: Card):
    return {"marks": {"maths": 71}}


async def history(state: Card):
    return {"marks": {"history": 64}}


builder = StateGraph(Card)
builder.add_sequence([maths, history])
builder.add_edge(START, "maths")
print(asyncio.run(builder.compile().ainvoke({"pupil": "Omar"})))
