"""Look up the next bus at a stop."""

import asyncio

from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel


class Stop(BaseModel):
    name: str
    minutes: int = 0


async def next_bus(state: Stop, timetable: dict):
    await asyncio.sleep(0)
    return {"minutes": timetable[state.name]}


builder = StateGraph(Stop)
builder.add_node("next_bus", lambda state: next_bus(state, {"High Street": 7}))
builder.add_edge(START, "next_bus")
builder.add_edge("next_bus", END)
print(asyncio.run(builder.compile().ainvoke({"name": "High Street"})))
