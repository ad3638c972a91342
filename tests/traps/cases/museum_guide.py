"""Answer a visitor's question in a museum."""

import asyncio

from langchain_core.messages import AIMessage, HumanMessage
from langgraph.graph import START, MessagesState, StateGraph

ROOMS = {"mummies": 4, "dinosaurs": 1}


async def answer(state: MessagesState):
    question = state["messages"][-1].content
    room = next(number for topic, number in ROOMS.items() if topic in question)
    return {"message": [AIMessage(f"Room {room}.")]}


async def main():
    guide = StateGraph(MessagesState).add_node(answer).add_edge(START, "answer").compile()
    result = await guide.ainvoke({"messages": [HumanMessage("Where are the mummies?")]})
    for message in result["messages"]:
        print(f"{message.type}: {message.content}")


asyncio.run(main())
