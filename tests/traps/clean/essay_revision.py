"""Review an essay after the draft and again after each kind of repair."""

from dataclasses import dataclass
from typing import Literal

from langgraph.graph import END, START, StateGraph


@dataclass
class Essay:
    typos: int = 0
    words: int = 0
    reviews: int = 0


def verdict(e: Essay) -> Literal["spellcheck", "shorten", "__end__"]:
    return "spellcheck" if e.typos else "shorten" if e.words > 500 else END


g = StateGraph(Essay)
g.add_node("draft", lambda e: {"typos": 4, "words": 620})
g.add_node("spellcheck", lambda e: {"typos": 0})
g.add_node("shorten", lambda e: {"words": 480})
g.add_node("review", lambda e: {"reviews": e.reviews + 1})
for source in ("draft", "spellcheck", "shorten"):
    g.add_edge(source, "review")
g.add_edge(START, "draft").add_conditional_edges("review", verdict)
assert g.compile().invoke(Essay()) == {"typos": 0, "words": 480, "reviews": 3}
