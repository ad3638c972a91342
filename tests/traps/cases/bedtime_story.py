"""Tell a bedtime story one line at a time."""

import operator
from typing import Annotated

from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel

LINES = ["A fox woke up. ", "It went back to sleep. "]


class Story(BaseModel):
    text: Annotated[str, operator.add]
    told: int = 0


def add_line(story: Story):
    return {"text": story.text + LINES[story.told], "told": story.told + 1}


book = StateGraph(Story).add_node(add_line).add_edge(START, "add_line")
book.add_conditional_edges(
    "add_line", lambda s: s.told < len(LINES), {True: "add_line", False: END}
)
print(book.compile().invoke({"text": "Once upon a time. "})["text"])
