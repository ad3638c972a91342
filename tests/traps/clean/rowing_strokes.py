"""Pull both oars, three strokes running, joining by a list edge each time."""

import asyncio
import operator
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph


class Boat(TypedDict):
    pulls: Annotated[int, operator.add]
    strokes: int


g = StateGraph(Boat)
g.add_node("call", lambda s: None)
g.add_node("left", lambda s: {"pulls": 1})
g.add_node("feather", lambda s: {})
g.add_node("right", lambda s: {"pulls": 1})
g.add_node("glide", lambda s: {"strokes": s["strokes"] + 1})
g.add_edge(START, "call").add_edge("call", "left").add_edge("call", "feather")
g.add_edge("feather", "right").add_edge(["left", "right"], "glide")
g.add_conditional_edges("glide", lambda s: s["strokes"] < 3, {True: "call", False: END})
assert asyncio.run(g.compile().ainvoke({"strokes": 0})) == {"pulls": 6, "strokes": 3}
