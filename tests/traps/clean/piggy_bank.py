"""Empty a piggy bank into savings."""

import asyncio
import operator
from dataclasses import dataclass, field
from typing import Annotated

from langgraph.graph import START, StateGraph
from langgraph.types import Overwrite


@dataclass
class Savings:
    balance: Annotated[float, operator.add] = 0.0
    coins: Annotated[list[int], operator.add] = field(default_factory=list)


async def deposit(state: Savings):
    return {"balance": sum(state.coins), "coins": Overwrite([])}


graph = StateGraph(Savings).add_node(deposit).add_edge(START, "deposit").compile()
out = asyncio.run(graph.ainvoke({"balance": 10.5, "coins": [1, 2, 2]}))
assert out == {"balance": 15.5, "coins": []}
print(out)
