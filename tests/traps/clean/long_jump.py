"""Return the whole state where the only reducer is max, so nothing accumulates."""

from typing import Annotated

from langgraph.graph import START, StateGraph
from pydantic import BaseModel


class Event(BaseModel):
    best: Annotated[int, lambda old, new: max(old, new)] = 0
    jumps: list[int] = []


def jump(event: Event):
    length = [512, 547, 530][len(event.jumps)]
    return {"best": length, "jumps": event.jumps + [length]}


def announce(event: Event):
    print("best", event.best)
    return event


g = StateGraph(Event).add_node(jump).add_node(announce).add_edge(START, "jump")
g.add_conditional_edges("jump", lambda e: len(e.jumps) < 3, {True: "jump", False: "announce"})
assert g.compile().invoke(Event()) == {"best": 547, "jumps": [512, 547, 530]}
