"""Count the office's lunch votes."""

from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Send


def tally(counts: dict, vote: str) -> dict:
    return {**counts, vote: counts.get(vote, 0) + 1}


class Poll(TypedDict):
    ballots: list[str]
    counts: Annotated[dict, tally]


builder = StateGraph(Poll)
builder.add_node("count", lambda ballot: {"counts": ballot["choice"]})
builder.add_conditional_edges(
    START, lambda s: [Send("count", {"choice": b}) for b in s["ballots"]], ["count"]
)
print(builder.compile().invoke({"ballots": ["soup", "tacos", "soup"]}))
