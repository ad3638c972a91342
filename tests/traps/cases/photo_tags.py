"""Tag a holiday photo."""

import operator
from dataclasses import dataclass, field
from typing import Annotated, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command


@dataclass
class Photo:
    name: str
    tags: Annotated[set[str], operator.or_] = field(default_factory=set)


def detect(state: Photo) -> Command[Literal["__end__"]]:
    return Command(update={"tags": ["beach", "dog"]}, goto=END)


tagger = StateGraph(Photo).add_node(detect).add_edge(START, "detect").compile()
album = StateGraph(Photo)
album.add_node("date", lambda s: {"tags": {"july"}})
album.add_node("tagger", tagger)
album.add_edge(START, "date")
album.add_edge("date", "tagger")
print(album.compile().invoke(Photo("img_01.jpg")))
