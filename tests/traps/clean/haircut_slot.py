"""Book two haircuts on one thread."""

from typing import TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt


class Booking(TypedDict, total=False):
    client: str
    slot: str


def choose(state: Booking):
    return {"slot": interrupt(f"When suits {state['client']}?")}


app = StateGraph(Booking).add_node(choose).add_edge(START, "choose").compile(InMemorySaver())
config = {"configurable": {"thread_id": "salon"}}
for client, slot in [("Ava", "ten"), ("Noah", "noon")]:
    app.invoke({"client": client}, config)
    print(app.invoke(Command(resume=slot), config))
