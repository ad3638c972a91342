"""Ask before opening the garage door."""

import asyncio
from functools import wraps
from typing import TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt


class Garage(TypedDict):
    door: str


def audited(node):
    @wraps(node)
    async def wrapper(state):
        try:
            return await node(state)
        except Exception as exc:
            print("left early:", type(exc).__name__)
            raise
        finally:
            print("audit written")

    return wrapper


@audited
async def operate(state: Garage):
    return {"door": interrupt("Open or shut?")}


app = StateGraph(Garage).add_node(operate).add_edge(START, "operate").compile(InMemorySaver())
config = {"configurable": {"thread_id": "garage"}}
asyncio.run(app.ainvoke({"door": "shut"}, config))
print(asyncio.run(app.ainvoke(Command(resume="open"), config)))
