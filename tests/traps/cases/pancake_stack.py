"""Fry three pancakes."""

from typing import Literal

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel


class Kitchen(BaseModel):
    hot: bool = False
    ladles: int = 0
    pancakes: int = 0


def enough(k: Kitchen) -> Literal["ladle", "__end__"]:
    return END if k.pancakes == 3 else "ladle"


cook = StateGraph(Kitchen)
cook.add_node("heat_pan", lambda k: {"hot": True})
cook.add_node("ladle", lambda k: {"ladles": k.ladles + 1})
cook.add_node("fry", lambda k: {"pancakes": k.pancakes + 1})
cook.add_edge(START, "heat_pan")
cook.add_edge(START, "ladle")
cook.add_edge(["heat_pan", "ladle"], "fry")
cook.add_conditional_edges("fry", enough)
app = cook.compile(checkpointer=InMemorySaver())
print(app.invoke(Kitchen(), {"configurable": {"thread_id": "sunday"}}))
