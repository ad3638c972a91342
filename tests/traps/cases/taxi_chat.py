"""Book a taxi in a chat."""

import asyncio

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import interrupt


async def greet(state: MessagesState):
    return {"messages": [("assistant", "City Cabs here.")]}


async def ask_address(state: MessagesState):
    address = interrupt("Where shall we pick you up?")
    return {"messages": [("assistant", f"On our way to {address}.")]}


builder = StateGraph(MessagesState).add_sequence([greet, ask_address]).add_edge(START, "greet")
bot = builder.compile(checkpointer=InMemorySaver())


async def chat(lines):
    config = {"configurable": {"thread_id": 7}}
    for line in lines:
        out = await bot.ainvoke({"messages": [("user", line)]}, config)
        print(out["__interrupt__"][0].value, [m.content for m in out["messages"]])


asyncio.run(chat(["I need a taxi.", "4 Mill Lane"]))
