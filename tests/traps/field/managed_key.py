"""A correct subgraph hands its whole state to the parent; the step budget rides along and is rightly ignored."""

from typing import TypedDict

from langgraph.graph import START, StateGraph
from langgraph.managed import RemainingSteps
from langgraph.types import Command


class Ferry(TypedDict):
    deck: str


class Ramp(Ferry):
    remaining_steps: RemainingSteps


def wave_on(state: Ramp):
    return Command(graph=Command.PARENT, goto="lash", update={**state, "deck": "lower"})


ramp = StateGraph(Ramp).add_node(wave_on).add_edge(START, "wave_on").compile()
ferry = StateGraph(Ferry)
ferry.add_node("ramp", ramp, destinations=("lash",))
ferry.add_node("lash", lambda state: {"deck": state["deck"] + ", lashed"})
ferry.add_edge(START, "ramp")
print(ferry.compile().invoke({"deck": ""}))
