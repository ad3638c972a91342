"""Let someone into a gym."""

from dataclasses import dataclass
from typing import Literal

from langgraph.graph import StateGraph


@dataclass
class Visitor:
    member: bool
    fee: int = 0
    open: bool = False


def greet(visitor: Visitor) -> Literal["gate", "sign_up"]:
    return "gate" if visitor.member else "sign_up"


lobby = (
    StateGraph(Visitor)
    .add_node("sign_up", lambda v: {"fee": 30})
    .add_node("gate", lambda v: {"open": True})
    .set_entry_point("sign_up")
    .set_conditional_entry_point(greet)
    .compile()
)
print(lobby.invoke(Visitor(member=True)))
