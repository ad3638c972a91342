"""How many times a join runs: four ways to join, against four kinds of branches."""

import operator
from typing import Annotated, Any

from langgraph.graph import START, StateGraph
from langgraph.types import Send
from typing_extensions import TypedDict


class State(TypedDict):
    joins: Annotated[int, operator.add]


def times_joined(branches: str, *, defer: bool = False, list_edge: bool = False) -> Any:
    """`a` and `b` lead to `join`. The branch of `b` may begin with a `detour`."""
    builder = StateGraph(State)
    for name in ("a", "b", "detour"):
        builder.add_node(name, lambda state: None)
    builder.add_node("join", lambda state: {"joins": 1}, defer=defer)
    first = {"equal": ["a", "b"], "one chosen": ["a"]}.get(branches, ["a", "detour"])
    builder.add_conditional_edges(START, lambda state: first)
    onward = [Send("b", {}), Send("b", {})] if branches == "ends in Sends" else "b"
    builder.add_conditional_edges("detour", lambda state: onward)
    if list_edge:
        builder.add_edge(["a", "b"], "join")
    else:
        builder.add_edge("a", "join")
        builder.add_edge("b", "join")
    return builder.compile().invoke({"joins": 0})["joins"]


def main() -> None:
    # The table has no words, so that the English page and the Russian one can both show it.
    columns = {"A": "equal", "B": "unequal", "C": "one chosen", "D": "ends in Sends"}
    rows = {
        "add_edge(a, join); add_edge(b, join)": {},
        "add_edge(a, join); add_edge(b, join); add_node(join, defer=True)": {"defer": True},
        "add_edge([a, b], join)": {"list_edge": True},
        "add_edge([a, b], join); add_node(join, defer=True)": {"list_edge": True, "defer": True},
    }
    print(*columns, sep="   ")
    for way, options in rows.items():
        cells = [times_joined(branches, **options) for branches in columns.values()]
        print(*cells, way, sep="   ")


if __name__ == "__main__":
    main()
