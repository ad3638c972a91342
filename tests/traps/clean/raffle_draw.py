"""A single Send writes a key with no reducer, beside a node that writes another."""

from typing import TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Send


class Raffle(TypedDict, total=False):
    tickets: list[int]
    winner: int
    prize: str


def start(state: Raffle):
    return [Send("draw", {"drum": state["tickets"]}), "fetch_prize"]


g = StateGraph(Raffle)
g.add_node("draw", lambda job: {"winner": job["drum"][1]})
g.add_node("fetch_prize", lambda s: {"prize": "hamper"})
g.add_node("present", lambda s: {"prize": f"{s['prize']} for {s['winner']}"})
g.add_conditional_edges(START, start, ["draw", "fetch_prize"])
g.add_edge("draw", "present").add_edge("fetch_prize", "present")
assert g.compile().invoke({"tickets": [7, 31, 12]})["prize"] == "hamper for 31"
