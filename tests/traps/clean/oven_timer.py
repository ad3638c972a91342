"""Adjust a recipe for a fan oven."""

from dataclasses import dataclass
from typing import Annotated

from langgraph.graph import START, StateGraph


@dataclass
class Bake:
    duration: Annotated[int, "min"]
    temperature: Annotated[int, "celsius"]
    shelf: Annotated[str, "top, middle or bottom"] = "middle"


def fan_oven(state: Bake):
    return {"temperature": state.temperature - 20, "duration": state.duration - 5}


builder = StateGraph(Bake)
builder.add_node(fan_oven)
builder.add_edge(START, "fan_oven")
print(builder.compile().invoke(Bake(duration=40, temperature=200)))
