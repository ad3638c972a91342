"""A goto names the deferred node beside slower work; it waits and runs once."""

import operator
from typing import Annotated, Literal, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send


class Dinner(TypedDict):
    ready: Annotated[list[str], operator.add]
    servings: Annotated[list[int], operator.add]


def begin(state: Dinner) -> Command[Literal["roast", "boil", "serve"]]:
    return Command(goto=["serve", "roast", Send("boil", "peas"), Send("boil", "carrots")])


g = StateGraph(Dinner).add_node(begin).add_edge(START, "begin")
g.add_node("roast", lambda s: {"ready": ["chicken"]})
g.add_node("make_gravy", lambda s: {"ready": ["gravy"]})
g.add_node("boil", lambda vegetable: {"ready": [vegetable]})
g.add_node("serve", lambda s: {"servings": [len(s["ready"])]}, defer=True)
g.add_edge("roast", "make_gravy").add_edge("make_gravy", "serve").add_edge("boil", "serve")
assert g.compile().invoke({})["servings"] == [4]
