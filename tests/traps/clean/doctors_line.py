"""Ring the surgery until somebody answers."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import RetryPolicy


class Call(TypedDict):
    patient: str
    log: Annotated[list[str], operator.add]


line = iter(["engaged", "engaged", "answered"])


def ring(state: Call):
    if next(line) == "engaged":
        raise ConnectionError("the line is engaged")
    return {"log": [f"booked {state['patient']}"]}


policy = RetryPolicy(max_attempts=3, initial_interval=0.01, jitter=False)
builder = StateGraph(Call).add_node(ring, retry_policy=policy).add_edge(START, "ring")
print(builder.compile().invoke({"patient": "Ida"}))
