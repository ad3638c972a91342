"""Fetch a pollen forecast and give advice."""

import asyncio
from functools import partial
from typing import TypedDict

from langchain_core.runnables import RunnableLambda
from langgraph.graph import START, StateGraph


class Day(TypedDict, total=False):
    level: int
    band: str
    advice: str


async def fetch(state, reading):
    return {"level": reading}


class Adviser:
    async def __call__(self, state):
        return {"advice": "take a tablet" if state["band"] == "high" else "enjoy"}


band = RunnableLambda(lambda s: "high" if s["level"] > 6 else "low") | (lambda b: {"band": b})
builder = StateGraph(Day)
builder.add_sequence([("fetch", partial(fetch, reading=8)), ("rate", band), ("advise", Adviser())])
builder.add_edge(START, "fetch")
print(asyncio.run(builder.compile().ainvoke({})))
