"""Collect consent for a school trip from two families."""

import asyncio

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt
from pydantic import BaseModel


class Consent(BaseModel):
    child: str
    allowed: bool | None = None


async def ask(state: Consent):
    return {"allowed": interrupt(f"May {state.child} go?")}


app = StateGraph(Consent).add_node(ask).add_edge(START, "ask").compile(InMemorySaver())


async def main():
    config = {"configurable": {}}
    for child in ("Mia", "Leo"):
        config["configurable"]["thread_id"] = child
        await app.ainvoke({"child": child}, config)
    for child, answer in (("Mia", True), ("Leo", False)):
        config["configurable"]["thread_id"] = child
        print(await app.ainvoke(Command(resume=answer), config))


asyncio.run(main())
