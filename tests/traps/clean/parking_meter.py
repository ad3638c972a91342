"""Return a Command that only updates, and leave by the fixed edge."""

import asyncio

from langgraph.graph import StateGraph
from langgraph.types import Command
from pydantic import BaseModel


class Meter(BaseModel):
    pence: int
    minutes: int = 0
    ticket: str = ""


async def take_coins(meter: Meter) -> Command:
    return Command(update={"minutes": meter.pence // 5})


async def print_ticket(meter: Meter) -> Command:
    return Command(update=[("ticket", f"{meter.minutes} minutes")])


g = StateGraph(Meter).add_sequence([take_coins, print_ticket]).set_entry_point("take_coins")
assert asyncio.run(g.compile().ainvoke(Meter(pence=150)))["ticket"] == "30 minutes"
