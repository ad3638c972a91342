import asyncio
from dataclasses import dataclass

from langchain_core.language_models.fake_chat_models import FakeListChatModel
from langgraph.graph import START, StateGraph
from langgraph.types import Command


@dataclass
class Item:
    description: str
    bin: str = "unsorted"


class Sorter:
    llm = FakeListChatModel(responses=["Glass"])

    async def decide(self, item: Item):
        label = (await self.llm.ainvoke(f"glass or paper? {item.description}")).content
        return Command(goto=label.strip())


g = StateGraph(Item)
g.add_node("decide", Sorter().decide, destinations=("glass", "paper"))
g.add_node("glass", lambda i: {"bin": "green"})
g.add_node("paper", lambda i: {"bin": "blue"})
g.add_edge(START, "decide")
print(asyncio.run(g.compile().ainvoke(Item("jam jar"))))
