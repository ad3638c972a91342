"""A bike shop hands a customer to its mechanic."""

from typing import Literal

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command


class Support(MessagesState):
    messages: list[AnyMessage]
    department: str


def triage(state: Support) -> Command[Literal["mechanic"]]:
    note = AIMessage("Passing you to our mechanic.")
    return Command(goto="mechanic", update={"messages": [note], "department": "repairs"})


def mechanic(state: Support):
    print(state["department"], "reads the complaint:", state["messages"][0].content)


builder = StateGraph(Support)
builder.add_node(triage)
builder.add_node(mechanic)
builder.add_edge(START, "triage")
builder.add_edge("mechanic", END)
builder.compile().invoke({"messages": [SystemMessage("Be kind."), HumanMessage("Flat tyre.")]})
