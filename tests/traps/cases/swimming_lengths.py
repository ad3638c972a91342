"""Time three lengths of a pool."""

import asyncio
import operator
from typing import Annotated, Literal, TypedDict

from langgraph.graph import END, START, StateGraph


class Swim(TypedDict):
    done: int
    seconds: Annotated[list[int], operator.iadd]


async def swim(state: Swim):
    return {"done": state["done"] + 1, "seconds": [41 + state["done"]]}


def tired(state: Swim) -> Literal["swim", "__end__"]:
    return END if state["done"] == 3 else "swim"


pool = StateGraph(Swim).add_node(swim).add_edge(START, "swim")
pool.add_conditional_edges("swim", tired)
print(asyncio.run(pool.compile().ainvoke({"done": 0, "seconds": []})))
