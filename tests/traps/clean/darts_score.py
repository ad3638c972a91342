"""Score a turn at darts."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph


class Turn(TypedDict):
    player: str
    throws: Annotated[list[int], operator.add]
    score: Annotated[int, operator.add]


def throw(state: Turn):
    print(state["player"], "has", state["score"], "after", state["throws"])
    points = [20, 5, 60][len(state["throws"])]
    return {"throws": [points], "score": points}


builder = StateGraph(Turn).add_node(throw).add_edge(START, "throw")
builder.add_conditional_edges("throw", lambda s: len(s["throws"]) < 3, {True: "throw", False: END})
print(builder.compile().invoke({"player": "Sam"}))
