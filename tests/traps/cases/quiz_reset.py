"""Start a fresh round of a pub quiz."""

import asyncio
from typing import Annotated

from langchain_core.messages import AIMessage, HumanMessage, RemoveMessage
from langgraph.graph import START, StateGraph
from langgraph.graph.message import REMOVE_ALL_MESSAGES
from pydantic import BaseModel


class Quiz(BaseModel):
    turns: Annotated[list, lambda old, new: old + new] = []


async def new_round(state: Quiz):
    return {"turns": [RemoveMessage(id=REMOVE_ALL_MESSAGES), AIMessage("Round two!")]}


builder = StateGraph(Quiz)
builder.add_node(new_round)
builder.add_edge(START, "new_round")
earlier = [AIMessage("Capital of Peru?"), HumanMessage("Lima")]
out = asyncio.run(builder.compile().ainvoke({"turns": earlier}))
print([(m.type, m.content) for m in out["turns"]])
