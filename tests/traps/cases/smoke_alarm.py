"""React to smoke in a warehouse."""

from dataclasses import dataclass
from typing import Literal

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command


@dataclass
class Alarm:
    smoke: int
    status: str = "quiet"


def detect(alarm: Alarm) -> Command[Literal["siren", "sprinkler"]]:
    return Command(goto=["siren", "sprinkler"] if alarm.smoke > 50 else "siren")


panel = StateGraph(Alarm).add_node(detect).add_edge(START, "detect")
panel.add_node("siren", lambda alarm: Command(update={"status": "ringing"}))
panel.add_node("sprinkler", lambda alarm: Command(update={"status": "spraying"}))
app = panel.compile(checkpointer=InMemorySaver())
for smoke in (20, 80):
    for update in app.stream(Alarm(smoke), {"configurable": {"thread_id": f"test-{smoke}"}}):
        print(update)
