"""Pass a private key, absent from the main state, between two nodes."""

from typing import TypedDict

from langgraph.graph import StateGraph


class Draw(TypedDict, total=False):
    names: list[str]
    envelopes: int


class Secret(TypedDict):
    pairs: dict[str, str]


def shuffle(state: Draw) -> Secret:
    names = state["names"]
    return {"pairs": dict(zip(names, names[1:] + names[:1], strict=True))}


def seal(state: Secret) -> Draw:
    return {"envelopes": len(state["pairs"])}


g = StateGraph(Draw).add_sequence([shuffle, seal]).set_entry_point("shuffle")
assert g.compile().invoke({"names": ["Al", "Bo", "Cy"]})["envelopes"] == 3
