"""Take a pizza order by chat."""

import asyncio
from typing import Literal

from langchain_core.messages import AIMessage
from langgraph.graph import START, MessagesState, StateGraph


def intent(state: MessagesState) -> Literal["order", "menu"]:
    said = state["messages"][0].content
    if "cancel" in said:
        return "cancel"
    return "menu" if "?" in said else "order"


async def main():
    bot = StateGraph(MessagesState)
    bot.add_node("assistant", lambda s: {"messages": [AIMessage("One moment.")]})
    for skill in ("order", "menu", "cancel"):
        bot.add_node(skill, lambda s, skill=skill: {"messages": [AIMessage(f"{skill}: done")]})
    bot.add_edge(START, "assistant")
    bot.add_conditional_edges("assistant", intent)
    async for update in bot.compile().astream({"messages": ["please cancel my margherita"]}):
        print(list(update))


asyncio.run(main())
