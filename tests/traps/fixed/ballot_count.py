"""Count the boxes in a club election."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Send


class Count(TypedDict):
    boxes: list[int]
    votes: Annotated[int, operator.add]
    result: str


def hand_out(state: Count):
    return [Send("count_box", n) for n in state["boxes"]]


b = StateGraph(Count)
b.add_node("unseal", lambda s: {"boxes": [31, 44, 18]})
b.add_node("count_box", lambda papers: {"votes": papers})
b.add_node("declare", lambda s: {"result": f"turnout {s['votes']}"}, defer=True)
b.add_edge(START, "unseal")
b.add_edge("count_box", "declare")
b.add_conditional_edges("unseal", hand_out, ["count_box", "declare"])
for update in b.compile().stream({"votes": 0}):
    print(update)
