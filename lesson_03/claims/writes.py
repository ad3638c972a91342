"""How the writes of one step reach the state. A line a claim, each observed."""

import operator
from typing import Annotated, Any

from langgraph.errors import InvalidUpdateError
from langgraph.graph import START, StateGraph
from langgraph.types import Send
from typing_extensions import TypedDict


class State(TypedDict, total=False):
    log: Annotated[list[str], operator.add]
    plain: list[str]


def one_step(names: list[str], key: str, sent: str = "") -> Any:
    """Run nodes side by side, each writing its name to `key`, with a Send per letter of `sent`."""
    builder = StateGraph(State)
    for name in names:
        builder.add_node(name, lambda state, name=name: {key: [name]})
    builder.add_node("Worker", lambda letter: {key: [f"Send {letter}"]})
    builder.add_conditional_edges(START, lambda state: [*(Send("Worker", c) for c in sent), *names])
    try:
        return builder.compile().invoke({"log": []})
    except InvalidUpdateError as error:
        return type(error).__name__


def main() -> None:
    print("one write, no reducer:", one_step(["a"], "plain")["plain"])
    print("two writes in a step, no reducer:", one_step(["a", "b"], "plain"))
    print("order of writes:", one_step(["n2", "n10", "b", "_u", "Z"], "log")["log"])
    print("Sends write last, in list order:", one_step(["z"], "log", sent="ba")["log"])
    print("one Send, no reducer:", one_step([], "plain", sent="a")["plain"])
    print("two Sends, no reducer:", one_step([], "plain", sent="ab"))
    print("a write to a key outside the schema:", one_step(["a"], "typo"))


if __name__ == "__main__":
    main()
