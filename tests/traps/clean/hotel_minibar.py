"""A decorated node keeps its drawing hint, and ends by the string __end__."""

from functools import wraps
from typing import Literal

from langchain_core.messages import AIMessage
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command


def traced(node):
    @wraps(node)
    def wrapper(state):
        print("running", node.__name__)
        return node(state)

    return wrapper


@traced
def ask(state: MessagesState) -> Command[Literal["bill", "__end__"]]:
    return Command(goto="__end__" if state["messages"][-1].content == "nothing" else "bill")


g = StateGraph(MessagesState).add_node(ask).add_edge(START, "ask")
app = g.add_node("bill", lambda s: {"messages": [AIMessage("That is 4.50.")]}).compile()
assert len(app.invoke({"messages": ["nothing"]})["messages"]) == 1
assert len(app.invoke({"messages": ["peanuts"]})["messages"]) == 2
