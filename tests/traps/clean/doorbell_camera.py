"""Always save the clip; two separate routers decide on the chime and the lamp."""

import operator
from typing import Annotated, Literal, TypedDict

from langgraph.graph import END, START, StateGraph


class Ring(TypedDict):
    hour: int
    home: bool
    done: Annotated[list[str], operator.add]


g = StateGraph(Ring)
g.add_node("press", lambda s: None)
for action in ("save_clip", "chime", "phone", "lamp"):
    g.add_node(action, lambda s, action=action: {"done": [action]})


def who_to_tell(state: Ring) -> Literal["chime", "phone"]:
    return "chime" if state["home"] else "phone"


g.add_edge(START, "press").add_edge("press", "save_clip")
g.add_conditional_edges("press", who_to_tell)
g.add_conditional_edges("press", lambda s: s["hour"] > 19, {True: "lamp", False: END})
out = g.compile().invoke({"hour": 12, "home": False})
assert sorted(out["done"]) == ["phone", "save_clip"]
