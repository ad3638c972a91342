"""Handle a returned parcel."""

import asyncio
from dataclasses import dataclass
from typing import Literal

from langgraph.graph import START, StateGraph
from langgraph.types import Command


@dataclass
class Return:
    damaged: bool
    outcome: str = ""
    receipt_sent: bool = False


async def inspect(state: Return) -> Command[Literal["refund", "restock"]]:
    return Command(goto="refund" if state.damaged else "restock")


async def refund(state: Return):
    return {"outcome": "refunded"}


async def restock(state: Return):
    return {"outcome": "restocked"}


async def send_receipt(state: Return):
    return {"receipt_sent": True}


builder = StateGraph(Return)
for step in (inspect, refund, restock, send_receipt):
    builder.add_node(step)
builder.add_edge(START, "inspect")
print(asyncio.run(builder.compile().ainvoke(Return(damaged=True))))
