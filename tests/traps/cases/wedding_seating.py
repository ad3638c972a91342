"""Make the seating plan for a wedding."""

import operator
from typing import Annotated, Literal, TypedDict

from langgraph.graph import StateGraph
from langgraph.types import Command, Send


class Wedding(TypedDict, total=False):
    guests: list[str]
    meals: Annotated[dict, operator.or_]
    tables: int


def invite(state) -> Command[Literal["rsvp", "book_room"]]:
    return Command(goto=["book_room", *(Send("rsvp", name) for name in state["guests"])])


g = StateGraph(Wedding).add_node(invite).set_entry_point("invite")
g.add_node("rsvp", lambda name: {"meals": {name: "fish"}})
g.add_node("book_room", lambda s: None)
g.add_node("measure_room", lambda s: {"tables": 2})
g.add_node("print_plan", lambda s: print(s["meals"], f"tables={s.get('tables')}"))
g.add_edge("book_room", "measure_room")
g.add_edge("measure_room", "print_plan").add_edge("rsvp", "print_plan")
g.compile().invoke({"guests": ["Ines", "Tom"]})
