"""A hotel front desk greets a guest and finds a room."""

import asyncio
from dataclasses import dataclass, field

from langgraph.graph import START, StateGraph


@dataclass
class Stay:
    dialogue: list = field(default_factory=list)


class Desk:
    async def greet(self, state: Stay):
        return {"dialogue": [("assistant", "Welcome to the Seaview.")]}

    async def assign(self, state: Stay):
        return {"dialogue": [("assistant", "You are in room 12.")]}


async def main():
    desk = Desk()
    builder = StateGraph(Stay).add_sequence([("greet", desk.greet), ("assign", desk.assign)])
    builder.add_edge(START, "greet")
    guest = {"dialogue": [("user", "I have a booking.")]}
    async for values in builder.compile().astream(guest, stream_mode="values"):
        print("Whole transcript:", values["dialogue"])


asyncio.run(main())
