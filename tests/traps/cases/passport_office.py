"""Track a passport application."""

import operator
from functools import partial
from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph


class Application(TypedDict):
    history: Annotated[list[str], operator.add]


def note(entry, state):
    return {"history": [entry]}


checks = StateGraph(Application)
checks.add_node("photo", partial(note, "photo checked"))
checks.add_edge(START, "photo")

office = StateGraph(Application)
office.add_node("post_room", partial(note, "opened"))
office.add_node("back_office", checks.compile())
office.add_edge(START, "post_room").add_edge("post_room", "back_office")
print(office.compile().invoke({"history": ["posted"]}))
