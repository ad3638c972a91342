"""A correct subgraph leaves by Command.PARENT with Sends that carry its messages; they do reach the parent."""

from langchain_core.messages import AIMessage
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command, Send


def announce(state: MessagesState):
    return {"messages": [AIMessage("Two trades needed", id="call")]}


def dispatch(state: MessagesState):
    return Command(
        graph=Command.PARENT, goto=[Send(trade, state) for trade in ("tiler", "glazier")]
    )


def worker(trade):
    return lambda state: {"messages": [*state["messages"], AIMessage(f"{trade} booked")]}


office = StateGraph(MessagesState).add_sequence([announce, dispatch]).add_edge(START, "announce")
site = StateGraph(MessagesState)
site.add_node("office", office.compile(), destinations=("tiler", "glazier"))
site.add_node("tiler", worker("tiler")).add_node("glazier", worker("glazier"))
site.add_edge(START, "office")
print([m.content for m in site.compile().invoke({"messages": "Fix the porch"})["messages"]])
