"""Sign a new member up to a gym."""

from typing import TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import interrupt


class Member(TypedDict, total=False):
    name: str
    plan: str


def choose_plan(state: Member):
    return {"plan": interrupt({"options": ["monthly", "yearly"]})}


plans = StateGraph(Member).add_node(choose_plan).add_edge(START, "choose_plan").compile()
builder = StateGraph(Member)
builder.add_node("welcome", lambda s: print("Welcome,", s["name"]))
builder.add_node("plans", plans)
builder.add_edge(START, "welcome")
builder.add_edge("welcome", "plans")
app = builder.compile(checkpointer=InMemorySaver())
config = {"configurable": {"thread_id": "member-9"}}
app.invoke({"name": "Tariq"}, config)
print(app.invoke({"resume": "yearly"}, config))
