"""Work out the tip on a bill."""

import time
from dataclasses import dataclass
from functools import wraps

from langgraph.graph import START, StateGraph


@dataclass
class Bill:
    amount: float
    tip: float = 0.0


def timed(fn):
    @wraps(fn)
    def wrapper(state):
        started = time.perf_counter()
        result = fn(state)
        return result, time.perf_counter() - started

    return wrapper


@timed
def add_tip(state: Bill):
    return {"tip": round(state.amount * 0.12, 2)}


builder = StateGraph(Bill)
builder.add_node(add_tip)
builder.add_edge(START, "add_tip")
print(builder.compile().invoke(Bill(48.0)))
