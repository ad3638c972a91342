"""`python wide_fan_out.py SENDS`: that many trivial Sends, and a node that adds them up."""

import operator
import sys
from typing import Annotated

from langgraph.graph import START, StateGraph
from langgraph.types import Send
from typing_extensions import TypedDict


class State(TypedDict):
    squares: Annotated[list[int], operator.add]


def main(sends: int) -> None:
    builder = StateGraph(State)
    builder.add_node("square", lambda number: {"squares": [number * number]})
    builder.add_node("total", lambda state: print(sum(state["squares"])))
    builder.add_conditional_edges(
        START, lambda state: [Send("square", number) for number in range(sends)], ["square"]
    )
    builder.add_edge("square", "total")
    builder.compile().invoke({"squares": []})


if __name__ == "__main__":
    main(int(sys.argv[1]))
