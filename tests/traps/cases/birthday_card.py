"""Write a birthday card with a small verse graph."""

from typing import TypedDict

from langgraph.graph import START, StateGraph


class Verse(TypedDict, total=False):
    name: str
    tone: str
    text: str


class Card(TypedDict):
    friend: str
    inside: str


def compose(state: Verse):
    opening = "Happy cake day" if state.get("tone") == "silly" else "Kind regards"
    return {"text": f"{opening}, {state['name']}"}


poet = StateGraph(Verse).add_node(compose).add_edge(START, "compose").compile()


def write_card(state: Card):
    verse = poet.invoke({"name": state["friend"], "style": "silly"})
    return {"inside": verse["text"]}


cards = StateGraph(Card).add_node(write_card).add_edge(START, "write_card").compile()
print(cards.invoke({"friend": "Jo"}))
