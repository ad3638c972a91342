"""Record a pub quiz round."""

from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph


def collect(old: list, new: list):
    return [*old, *new]


class Quiz(TypedDict):
    scores: Annotated[list[int], collect]


b = StateGraph(Quiz)
b.add_node("mark", lambda s: {"scores": [7]})
b.add_node("tiebreak", lambda s: {"scores": [1]})
b.add_edge(START, "mark")
b.add_conditional_edges(
    "mark", lambda s: "tiebreak" if s["scores"][-1] == 5 else END, ["tiebreak", END]
)
print(b.compile().invoke({"scores": [4]}))
