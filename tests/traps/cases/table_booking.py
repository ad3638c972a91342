"""Confirm a restaurant booking with the guest."""

from typing import TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt


class Booking(TypedDict):
    covers: int
    status: str


class Host:
    def __call__(self, state: Booking, config: RunnableConfig):
        covers = interrupt(f"How many for {config['configurable']['thread_id']}?")
        state.update(covers=covers, status="confirmed")


diary = StateGraph(Booking).add_node("confirm", Host()).add_edge(START, "confirm")
app = diary.compile(checkpointer=InMemorySaver())
friday = {"configurable": {"thread_id": "friday"}}
app.invoke({"covers": 2, "status": "pending"}, friday)
app.invoke(Command(resume=5), friday)
print(app.get_state(friday).values)
