"""A deferred node runs once in each round of a loop, after that round's Sends."""

import operator
from dataclasses import dataclass
from typing import Annotated

from langgraph.graph import END, START, StateGraph
from langgraph.types import Send


@dataclass
class Leg:
    scored: Annotated[int, operator.add] = 0
    chalked: tuple = ()


g = StateGraph(Leg)
g.add_node("step_up", lambda leg: None)
g.add_node("throw", lambda points: {"scored": points})
g.add_node("chalk", lambda leg: {"chalked": (*leg.chalked, leg.scored)}, defer=True)
g.add_edge(START, "step_up").add_edge("throw", "chalk")
g.add_conditional_edges("step_up", lambda leg: [Send("throw", 20) for _ in range(3)], ["throw"])
g.add_conditional_edges("chalk", lambda leg: leg.scored < 180, {True: "step_up", False: END})
*_, last = g.compile().stream(Leg(), stream_mode="values")
assert last["chalked"] == (60, 120, 180)
