"""Remind a patient of a check-up in the ways they agreed to."""

import asyncio
import operator
from typing import Annotated

from langgraph.graph import START, StateGraph
from pydantic import BaseModel

WAYS = ["text", "email", "letter"]


class Recall(BaseModel):
    consent: list[str] = []
    sent: Annotated[set[str], operator.or_] = set()


notify = StateGraph(Recall)
notify.add_node("look_up", lambda r: {"consent": ["text", "email"]})
for way in WAYS:
    notify.add_node(way, lambda r, way=way: {"sent": {way}})
notify.add_edge(START, "look_up")
notify.add_conditional_edges("look_up", lambda r: r.consent, WAYS)
notify.add_edge("look_up", "letter")

surgery = StateGraph(Recall).add_node("notify", notify.compile()).add_edge(START, "notify")
print(sorted(asyncio.run(surgery.compile().ainvoke({}))["sent"]))
