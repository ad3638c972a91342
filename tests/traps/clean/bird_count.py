"""Two watchers count garden birds."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph


class Survey(TypedDict):
    birds: Annotated[list[str], "append", operator.add]


builder = StateGraph(Survey)
builder.add_node("front", lambda s: {"birds": ["robin"]})
builder.add_node("back", lambda s: {"birds": ["wren"]})
builder.add_edge(START, "front")
builder.add_edge(START, "back")
out = builder.compile().invoke({"birds": ["crow"]})
assert sorted(out["birds"]) == ["crow", "robin", "wren"]
print(out)
