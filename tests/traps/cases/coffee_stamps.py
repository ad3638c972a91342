"""Stamp a coffee shop's loyalty card."""

from dataclasses import dataclass
from typing import Literal

from langgraph.graph import START, StateGraph
from langgraph.types import Command


@dataclass
class Card:
    stamps: int
    free_cups: int = 0


def stamp(card: Card) -> Command[Literal["thank"]]:
    changes = {"stamps": (card.stamps + 1) % 10}
    if changes["stamps"] == 0:
        changes["free_cup"] = card.free_cups + 1
    return Command(update=changes, goto="thank")


till = StateGraph(Card)
till.add_node(stamp)
till.add_node("thank", lambda card: print("thanks! free cups:", card.free_cups))
till.add_edge(START, "stamp")
till.compile().invoke(Card(stamps=9))
