"""Plan the food and the balloons for a party at the same time."""

from typing import TypedDict

from langgraph.graph import START, StateGraph


class Food(TypedDict):
    guests: int
    buns: int


class Decor(TypedDict):
    guests: int
    balloons: int


class Party(Food, Decor):
    pass


food = StateGraph(Food).add_node("count_buns", lambda s: {"buns": 2 * s["guests"]})
decor = StateGraph(Decor).add_node("count_balloons", lambda s: {"balloons": 3 * s["guests"]})
party = StateGraph(Party)
party.add_node("catering", food.set_entry_point("count_buns").compile())
party.add_node("decorating", decor.set_entry_point("count_balloons").compile())
party.add_edge(START, "catering").add_edge(START, "decorating")
print(party.compile().invoke({"guests": 8}))
