"""Write a diary entry and then take it back."""

import operator
from typing import Annotated, TypedDict

from langchain_core.messages import AIMessage, HumanMessage, RemoveMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph


class Diary(TypedDict):
    messages: Annotated[list, operator.add]


def acknowledge(state: Diary):
    return {"messages": [AIMessage("Noted.", id="ack")]}


builder = StateGraph(Diary).add_node(acknowledge).add_edge(START, "acknowledge")
app = builder.compile(checkpointer=InMemorySaver())
config = {"configurable": {"thread_id": "monday"}}
app.invoke({"messages": [HumanMessage("Ate the whole cake.", id="cake")]}, config)
app.update_state(config, {"messages": [RemoveMessage(id="cake")]})
print([(m.type, m.id) for m in app.get_state(config).values["messages"]])
