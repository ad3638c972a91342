"""How the writes of one step reach the state. A line a claim, each observed."""

import operator
from collections.abc import Callable
from typing import Annotated, Any

from langgraph.errors import InvalidUpdateError
from langgraph.graph import END, START, StateGraph
from langgraph.types import Overwrite, Send
from typing_extensions import TypedDict


def extend_in_place(old: list[str], new: list[str]) -> list[str]:
    old.extend(new)
    return old


class State(TypedDict, total=False):
    log: Annotated[list[str], operator.add]
    plain: list[str]
    in_place: Annotated[list[str], extend_in_place]


def one_step(names: list[str], key: str, sent: str = "") -> Any:
    """Run nodes side by side, each writing its name to `key`, with a Send per letter of `sent`."""
    builder = StateGraph(State)
    for name in names:
        builder.add_node(name, lambda state, name=name: {key: [name]})
    builder.add_node("Worker", lambda letter: {key: [f"Send {letter}"]})
    builder.add_conditional_edges(START, lambda state: [*(Send("Worker", c) for c in sent), *names])
    try:
        return builder.compile().invoke({"log": []}).get(key, "dropped")
    except InvalidUpdateError as error:
        return type(error).__name__


def after(node: Callable, key: str) -> Any:
    """Run one node, with a router behind it, on a state whose every list is ['old']."""
    builder = StateGraph(State)
    builder.add_node("node", node)
    builder.add_edge(START, "node")
    builder.add_conditional_edges("node", lambda state: END)
    return builder.compile().invoke({"log": ["old"], "plain": ["old"], "in_place": ["old"]})[key]


def assigns(state: State) -> None:
    state["plain"] = ["new"]


def main() -> None:
    print("one write, no reducer:", one_step(["a"], "plain"))
    print("two writes in a step, no reducer:", one_step(["a", "b"], "plain"))
    print("order of writes:", one_step(["n2", "n10", "b", "_u", "Z"], "log"))
    print("Sends write last, in list order:", one_step(["z"], "log", sent="ba"))
    print("one Send, no reducer:", one_step([], "plain", sent="a"))
    print("two Sends, no reducer:", one_step([], "plain", sent="ab"))
    print("a write to a key outside the schema:", one_step(["a"], "typo"))
    print("a node assigns to its input:", after(assigns, "plain"))
    print("a node returns its input, to a reducer:", after(lambda state: state, "log"))
    print("a node writes [], to a reducer:", after(lambda _: {"log": []}, "log"))
    print("a node writes Overwrite([]):", after(lambda _: {"log": Overwrite([])}, "log"))
    print("a reducer that extends in place:", after(lambda _: {"in_place": ["new"]}, "in_place"))


if __name__ == "__main__":
    main()
