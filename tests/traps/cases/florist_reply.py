"""A florist's assistant suggests a bouquet."""

import operator
from typing import Annotated, TypedDict

from langchain_core.language_models import FakeListChatModel
from langchain_core.messages import BaseMessage, HumanMessage
from langgraph.graph import END, StateGraph


class State(TypedDict):
    messages: Annotated[list[BaseMessage], operator.add]


llm = FakeListChatModel(responses=["Try tulips."])


def suggest(state):
    response = llm.invoke(state["messages"])
    return {"messages": response}


workflow = StateGraph(State)
workflow.add_node("suggest", suggest)
workflow.set_entry_point("suggest")
workflow.add_edge("suggest", END)
print(workflow.compile().invoke({"messages": [HumanMessage("Something for spring?")]}))
