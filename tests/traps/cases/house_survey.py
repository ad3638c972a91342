"""Survey a house before a sale."""

import asyncio

from langgraph.errors import InvalidUpdateError
from langgraph.graph import START, StateGraph
from pydantic import BaseModel


class Survey(BaseModel):
    notes: dict[str, str] = {}


class Inspector:
    def __init__(self, topic, verdict):
        self.note = {topic: verdict}

    async def __call__(self, survey: Survey):
        return {"notes": self.note}


visit = StateGraph(Survey)
visit.add_node("check_damp", Inspector("damp", "cellar only"))
visit.add_node("check_wiring", Inspector("wiring", "old"))
visit.add_edge(START, "check_damp").add_edge(START, "check_wiring")
try:
    print(asyncio.run(visit.compile().ainvoke(Survey())))
except InvalidUpdateError as error:
    print("survey failed:", type(error).__name__)
