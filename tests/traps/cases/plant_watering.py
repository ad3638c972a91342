"""Water each house plant and open the blinds."""

import asyncio
import operator
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send


class House(TypedDict):
    plants: list[str]
    log: Annotated[list[str], operator.add]


async def morning(state: House):
    jobs = ["blinds"]
    jobs.append([Send("water", {"plant": p}) for p in state["plants"]])
    return Command(update={"log": ["awake"]}, goto=jobs)


builder = StateGraph(House)
builder.add_node(morning, destinations=("blinds", "water"))
builder.add_node("blinds", lambda s: {"log": ["blinds open"]})
builder.add_node("water", lambda job: {"log": [f"watered {job['plant']}"]})
builder.add_edge(START, "morning")
print(asyncio.run(builder.compile().ainvoke({"plants": ["fern", "ivy"]})))
