"""Season a soup until it tastes right."""

from typing import TypedDict

from langgraph.graph import END, START, StateGraph


class Soup(TypedDict):
    pinches: int
    bland: bool


class Palate:
    def __call__(self, soup: Soup):
        return soup["bland"]


pot = StateGraph(Soup)
pot.add_node("taste", lambda s: {"bland": s["pinches"] < 2})
pot.add_node("salt", lambda s: {"pinches": s["pinches"] + 1})
pot.add_node("serve", lambda s: print("served with", s["pinches"], "pinches"))
for edge in [(START, "taste"), ("salt", "taste"), ("taste", "serve"), ("serve", END)]:
    pot.add_edge(*edge)
pot.add_conditional_edges("taste", Palate(), {True: "salt", False: "serve"})
for _ in pot.compile().stream({"pinches": 0}):
    pass
