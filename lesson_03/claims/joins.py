"""How many times a join runs: three ways to join, against three kinds of branches."""

import operator
from typing import Annotated, Any

from langgraph.graph import START, StateGraph
from typing_extensions import TypedDict


class State(TypedDict):
    joins: Annotated[int, operator.add]


def times_joined(branches: str, *, defer: bool = False, list_edge: bool = False) -> Any:
    builder = StateGraph(State)
    for name in ("left", "right", "detour"):
        builder.add_node(name, lambda state: None)
    builder.add_node("join", lambda state: {"joins": 1}, defer=defer)
    first = {"equal": ["left", "right"], "unequal": ["left", "detour"], "one chosen": ["left"]}
    builder.add_conditional_edges(START, lambda state: first[branches])
    builder.add_edge("detour", "right")
    if list_edge:
        builder.add_edge(["left", "right"], "join")
    else:
        builder.add_edge("left", "join")
        builder.add_edge("right", "join")
    return builder.compile().invoke({"joins": 0})["joins"]


def main() -> None:
    ways = {
        "separate edges": {},
        "defer=True": {"defer": True},
        "list edge": {"list_edge": True},
        "list edge and defer": {"list_edge": True, "defer": True},
    }
    for way, options in ways.items():
        kinds = ("equal", "unequal", "one chosen")
        cells = [f"{branches}: {times_joined(branches, **options)}" for branches in kinds]
        print(f"{way:<21}", "   ".join(cells))


if __name__ == "__main__":
    main()
