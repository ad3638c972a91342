"""A museum guide points a visitor to a gallery."""

import asyncio

from langgraph.graph import START, MessagesState, StateGraph


def as_reply(text):
    return {"role": "assistant", "text": text}


async def guide(state: MessagesState):
    return {"messages": [as_reply("The mummies are upstairs.")]}


async def main():
    builder = StateGraph(MessagesState)
    builder.add_node(guide)
    builder.add_edge(START, "guide")
    async for update in builder.compile().astream({"messages": [("user", "Mummies?")]}):
        print(update)


asyncio.run(main())
