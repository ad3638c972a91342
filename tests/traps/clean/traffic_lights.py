"""Route by enum members, which are not node names, through a path map."""

from enum import Enum
from typing import TypedDict

from langgraph.graph import START, StateGraph


class Light(Enum):
    RED = 0
    AMBER = 1
    GREEN = 2


class Junction(TypedDict, total=False):
    light: Light
    action: str


g = StateGraph(Junction)
g.add_node("brake", lambda s: {"action": "stop"})
g.add_node("drive", lambda s: {"action": "go"})
routes = {Light.RED: "brake", Light.AMBER: "brake", Light.GREEN: "drive"}
g.add_conditional_edges(START, lambda s: s["light"], routes)
app = g.compile()
assert [app.invoke({"light": light})["action"] for light in Light] == ["stop", "stop", "go"]
