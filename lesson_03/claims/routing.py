"""What a router may return, and what becomes of it. A line a claim, each observed."""

import operator
from collections.abc import Callable
from typing import Annotated, Any, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.types import Send
from typing_extensions import TypedDict


class State(TypedDict, total=False):
    ran: Annotated[list[str], operator.add]
    note: str
    items: list[str]


def run(router: Callable, path_map: Any = None, key: str = "ran", edge_to: str = END) -> Any:
    """Route from `fork` to `a` or `b`. Return one key of the result, or the error."""
    builder = StateGraph(State)
    builder.add_node("fork", lambda state: {"note": "old", "items": []})
    builder.add_node("a", lambda state: {"ran": ["a"]})
    builder.add_node("b", lambda state: {"ran": ["b"]})
    builder.add_edge(START, "fork")
    builder.add_edge("fork", edge_to)
    builder.add_conditional_edges("fork", router, path_map)
    try:
        return builder.compile().invoke({"ran": []})[key]
    except KeyError as error:
        return f"KeyError({error})"


def promises_a_returns_b(state: State) -> Literal["a"]:
    return "b"  # type: ignore[return-value]


def meddles(state: State) -> str:
    state["note"] = "new"
    state["items"].append("leaked")
    return "a"


class Note(TypedDict):
    note: str


def keys_seen_after_a_narrow_node() -> list[str]:
    seen: list[str] = []

    def router(state: Any) -> str:
        seen.extend(state)
        return END

    builder = StateGraph(State)
    builder.add_node("narrow", lambda state: None, input_schema=Note)
    builder.add_edge(START, "narrow")
    builder.add_conditional_edges("narrow", router)
    builder.compile().invoke({"note": "a", "items": ["b"]})
    return seen


def loop_with_no_exit() -> str:
    builder = StateGraph(State)
    builder.add_node("again", lambda state: None)
    builder.add_edge(START, "again")
    builder.add_conditional_edges("again", lambda state: "again")
    try:
        return str(builder.compile().invoke({"ran": []}, {"recursion_limit": 5}))
    except RecursionError as error:
        return type(error).__name__


def main() -> None:
    print("a path map takes any hashable key:", run(lambda state: 404, {404: "a"}))
    print("a tuple is split into routes:", run(lambda state: (1, 2), {1: "a", 2: "b"}))
    print("a value outside the path map:", run(lambda state: "maybe", {"yes": "a"}))
    print("a value outside the list:", run(lambda state: "b", ["a"]))
    print("a value outside the Literal:", run(promises_a_returns_b))
    print("END outside the list:", run(lambda state: END, ["a"]))
    print("a path map overrides the Literal:", run(promises_a_returns_b, ["a", "b"]))
    print("a Send outside the list:", run(lambda state: Send("b", {}), ["a"]))
    print("END beside another route:", run(lambda state: [END, "b"]))
    print("a route to a beside an edge to b:", run(lambda state: "a", edge_to="b"))
    print("a router assigns note = 'new':", run(meddles, key="note"))
    print("a router appends to a list:", run(meddles, key="items"))
    print("after a node that takes only note, a router sees:", keys_seen_after_a_narrow_node())
    print("a router that never leaves its loop:", loop_with_no_exit())


if __name__ == "__main__":
    main()
