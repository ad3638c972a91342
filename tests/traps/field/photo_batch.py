"""Measure forty large photos, with a graph built for each."""

import gc
import weakref
from typing import TypedDict

from langgraph.graph import START, StateGraph


class Photo:
    pixels = 12


class Size(TypedDict, total=False):
    pixels: int


alive = weakref.WeakSet()


def measure(photo):
    alive.add(photo)
    b = StateGraph(Size).add_node("count", lambda state: {"pixels": photo.pixels})
    return b.add_edge(START, "count").compile().invoke({})


for _ in range(40):
    measure(Photo())
gc.collect()
print("photos freed:", len(alive) < 5)
