"""Mark junk in an inbox, then delete it in one go."""

import operator
from functools import partial
from typing import Annotated

from langchain_core.messages import RemoveMessage
from langgraph.graph import START, MessagesState, StateGraph


class Inbox(MessagesState):
    pending_removals: Annotated[list[RemoveMessage], operator.add]


def mark(state: Inbox, word: str):
    junk = [m for m in state["messages"] if word in m.content]
    return {"pending_removals": [RemoveMessage(id=m.id) for m in junk]}


builder = StateGraph(Inbox)
builder.add_node("prizes", partial(mark, word="prize"))
builder.add_node("sales", partial(mark, word="sale"))
builder.add_node("delete", lambda s: {"messages": s["pending_removals"]})
builder.add_edge(START, "prizes").add_edge(START, "sales")
builder.add_edge(["prizes", "sales"], "delete")
out = builder.compile().invoke({"messages": ["A prize!", "Dinner at six?", "Big sale"]})
print([m.content for m in out["messages"]])
