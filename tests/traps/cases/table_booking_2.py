"""Book a restaurant table from a web form."""

import asyncio
import json

from langgraph.graph import START, StateGraph
from pydantic import BaseModel


class Booking(BaseModel):
    name: str
    party_size: int = 2
    confirmation: str | None = None


async def reserve(state: Booking):
    return {"confirmation": f"Table for {state.party_size}, {state.name}"}


app = StateGraph(Booking).add_node(reserve).add_edge(START, "reserve").compile()


async def handle(body: str):
    form = json.loads(body)
    result = await app.ainvoke(form)
    print(result["confirmation"])


asyncio.run(handle('{"name": "Kim", "partySize": 6}'))
