"""Mark a spelling test."""

import asyncio
import operator
from typing import Annotated

from langgraph.graph import START, StateGraph
from langgraph.types import Send
from pydantic import BaseModel

DICTIONARY = {"rhythm", "necessary", "separate"}


class Paper(BaseModel):
    words: list[str] = []
    score: Annotated[int, operator.add] = 0


async def per_word(paper: Paper) -> list[Send]:
    return [Send("mark_word", word) for word in paper.words]


marking = StateGraph(Paper)
marking.add_node("collect", lambda p: {"words": ["rhythm", "neccesary", "separate"]})
marking.add_node("mark_word", lambda word: {"score": int(word in DICTIONARY)})
marking.add_edge(START, "collect")
marking.add_conditional_edges("collect", per_word)
print(asyncio.run(marking.compile().ainvoke({})))
