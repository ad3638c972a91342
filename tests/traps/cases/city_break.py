"""Book the parts of a city break that the customer asked for."""

import asyncio
import operator
from typing import Annotated, TypedDict

from langgraph.graph import StateGraph

PRICES = {"flight": 140, "hotel": 210, "car": 95}


class Trip(TypedDict):
    wanted: list[str]
    cost: Annotated[int, operator.add]


async def main():
    builder = StateGraph(Trip)
    for part, price in PRICES.items():
        builder.add_node(part, lambda s, price=price: {"cost": price})
    builder.add_node("itinerary", lambda s: print("itinerary, total", s["cost"]))
    builder.set_conditional_entry_point(lambda s: s["wanted"], list(PRICES))
    builder.add_edge(list(PRICES), "itinerary")
    async for update in builder.compile().astream({"wanted": ["flight", "hotel"]}):
        print(update)


asyncio.run(main())
