"""Count the till and each shelf, then close up."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Send


class Shop(TypedDict, total=False):
    log: Annotated[list, operator.add]


b = StateGraph(Shop)
for name in ("count_till", "list_shelves", "count_shelf", "close_up"):
    b.add_node(name, lambda state, name=name: {"log": [name]})
b.add_edge(START, "count_till").add_edge(START, "list_shelves")
b.add_conditional_edges("list_shelves", lambda s: [Send("count_shelf", {})] * 2, ["count_shelf"])
b.add_edge("count_till", "close_up").add_edge("count_shelf", "close_up")
print(b.compile().invoke({}))
