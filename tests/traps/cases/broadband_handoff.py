"""Hand a broadband complaint from first-line support to an engineer."""

import asyncio

from langchain_core.messages import AIMessage
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command


async def hand_over(state: MessagesState):
    note = AIMessage("Passing you on.")
    return Command(goto="engineer", update={"messages": [note]}, graph=Command.PARENT)


first_line = StateGraph(MessagesState)
first_line.add_node("line_test", lambda s: {"messages": [AIMessage("Fault at the cabinet.")]})
first_line.add_node(hand_over)
first_line.add_edge(START, "line_test").add_edge("line_test", "hand_over")

support = StateGraph(MessagesState)
support.add_node("first_line", first_line.compile(), destinations=("engineer",))
support.add_node("engineer", lambda s: {"messages": [AIMessage("Engineer here.")]})
support.add_edge(START, "first_line")
result = asyncio.run(support.compile().ainvoke({"messages": ["No internet"]}))
print([message.content for message in result["messages"]])
