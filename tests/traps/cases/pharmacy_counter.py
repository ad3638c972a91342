"""Work out who pays for a prescription."""

import asyncio
from typing import TypedDict

from langgraph.graph import END, START, StateGraph


class Script(TypedDict):
    medicine: str


class Customer(Script, total=False):
    age: int
    due: float


def exempt(person):
    return person["age"] < 16 or person["age"] >= 60


async def who_pays(state):
    return END if exempt(state) else "charge"


counter = StateGraph(Customer)
counter.add_node("read_script", lambda s: {"medicine": s["medicine"].title()}, input_schema=Script)
counter.add_node("charge", lambda s: {"due": 9.9})
counter.add_edge(START, "read_script")
counter.add_conditional_edges("read_script", who_pays, ["charge", END])
print(asyncio.run(counter.compile().ainvoke({"medicine": "inhaler", "age": 71})))
