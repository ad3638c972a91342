"""A chess coach clears the board talk and keeps a log."""

import operator
from typing import Annotated

from langchain_core.messages import AIMessage, RemoveMessage
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.graph.message import REMOVE_ALL_MESSAGES


class State(MessagesState):
    log: Annotated[list[str], operator.add]


def drop_oldest(state: State):
    return {"messages": RemoveMessage(id=state["messages"][0].id), "log": ["trimmed"]}


def new_game(state: State):
    fresh = [RemoveMessage(id=REMOVE_ALL_MESSAGES), AIMessage("New game.")]
    return {"messages": fresh, "log": ["cleared"]}


builder = StateGraph(State).add_sequence([drop_oldest, new_game]).add_edge(START, "drop_oldest")
out = builder.compile().invoke({"messages": [("user", "e4"), ("ai", "e5")]})
print([m.content for m in out["messages"]], out["log"])
