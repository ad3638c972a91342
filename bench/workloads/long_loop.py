"""`python long_loop.py STEPS`: a loop that adds an item to a list at each step."""

import operator
import sys
from typing import Annotated

from langgraph.graph import END, START, StateGraph
from typing_extensions import TypedDict


class State(TypedDict):
    log: Annotated[list[str], operator.add]


def main(steps: int) -> None:
    builder = StateGraph(State)
    builder.add_node("tick", lambda state: {"log": [f"entry {len(state['log'])}"]})
    builder.add_edge(START, "tick")
    builder.add_conditional_edges(
        "tick", lambda state: "tick" if len(state["log"]) < steps else END, ["tick", END]
    )
    print(len(builder.compile().invoke({"log": []}, {"recursion_limit": steps + 10})["log"]))


if __name__ == "__main__":
    main(int(sys.argv[1]))
