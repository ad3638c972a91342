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


def run(router: Callable, path_map: Any = None, key: str = "ran") -> Any:
    """Route from `fork` to `a` or `b`. Return one key of the result, or the error."""
    builder = StateGraph(State)
    builder.add_node("fork", lambda state: {"note": "old", "items": []})
    builder.add_node("a", lambda state: {"ran": ["a"]})
    builder.add_node("b", lambda state: {"ran": ["b"]})
    builder.add_edge(START, "fork")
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
    print("a router assigns note = 'new':", run(meddles, key="note"))
    print("a router appends to a list:", run(meddles, key="items"))


if __name__ == "__main__":
    main()
