"""Write thank-you notes after a birthday."""

import asyncio
from typing import Literal

from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command, Send


class Notes(MessagesState):
    sender: str


def signature(state):
    return f"Love, {state['sender']}"


async def list_gifts(state: Notes) -> Command[Literal["write_note"]]:
    return Command(goto=[Send("write_note", {"to": name}) for name in ("Gran", "Uncle Ravi")])


async def write_note(state):
    return {"messages": [f"Thank you, {state['to']}! {signature(state)}"]}


desk = StateGraph(Notes).add_node(list_gifts).add_node(write_note).add_edge(START, "list_gifts")
try:
    print(asyncio.run(desk.compile().ainvoke({"messages": [], "sender": "Mia"})))
except KeyError as error:
    print("no notes today:", error)
