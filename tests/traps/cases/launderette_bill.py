"""Wash a bag of laundry and charge for it."""

import asyncio
import operator
from functools import partial
from typing import Annotated

from langgraph.graph import START, StateGraph
from pydantic import BaseModel


class Bag(BaseModel):
    price: int
    pence: Annotated[int, operator.add] = 0


async def machine(programme, bag):
    await asyncio.sleep(0)
    print("finished", programme)


flow = StateGraph(Bag)
for job in ("towels", "shirts", "iron"):
    flow.add_node(job, partial(machine, job))
flow.add_node("charge", lambda bag: {"pence": bag.price})
WIRES = [(START, "towels"), (START, "shirts"), ("shirts", "iron")]
for source, target in [*WIRES, ("towels", "charge"), ("iron", "charge")]:
    flow.add_edge(source, target)
print(asyncio.run(flow.compile().ainvoke(Bag(price=900))))
