"""Cash up a shop at closing time."""

import operator
from itertools import pairwise
from typing import Annotated

from langgraph.graph import START, StateGraph
from pydantic import BaseModel


class Closing(BaseModel):
    takings: Annotated[dict[str, int], operator.or_] = {}
    total: int = 0
    locked: bool = False


evening = StateGraph(Closing)
evening.add_node("count_till", lambda c: {"takings": {"front": 300, "back": 240}})
evening.add_node("lock_door", lambda c: {"locked": True})
evening.add_node("add_up", lambda c: {"total": sum(c.takings.values())}, defer=True)
evening.add_node("bank", lambda c: print("banking", c.total), defer=True)
for path in ([START, "count_till", "add_up", "bank"], [START, "lock_door", "bank"]):
    for source, target in pairwise(path):
        evening.add_edge(source, target)
evening.compile().invoke(Closing())
