"""Ask before turning the heating up."""

import asyncio
from functools import wraps

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import interrupt
from pydantic import BaseModel


class Home(BaseModel):
    degrees: int = 18
    error: str = ""


def safe(node):
    @wraps(node)
    async def wrapper(state):
        try:
            return await node(state)
        except Exception as exc:
            return {"error": type(exc).__name__}

    return wrapper


@safe
async def adjust(state: Home):
    return {"degrees": interrupt("How warm would you like it?")}


builder = StateGraph(Home).add_node(adjust).add_edge(START, "adjust")
app = builder.compile(checkpointer=InMemorySaver())
print(asyncio.run(app.ainvoke({"degrees": 17}, {"configurable": {"thread_id": "hall"}})))
