"""Convert and announce a temperature reading."""

from typing import TypedDict

from langgraph.graph import START, StateGraph


class Reading(TypedDict, total=False):
    celsius: int
    fahrenheit: int


def convert(state: Reading):
    state["fahrenheit"] = state["celsius"] * 9 // 5 + 32
    return state


def announce(state: Reading) -> None:
    print("it is", state["fahrenheit"], "F")


b = StateGraph(Reading).add_sequence([convert, announce])
b.add_edge(START, "convert")
if __name__ == "__main__":
    assert list(b.compile().stream({"celsius": 20}))[-1] == {"announce": None}
