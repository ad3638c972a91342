"""Which declarations draw arrows, and what compiling checks. A line a claim, each observed."""

import logging
from collections.abc import Callable
from typing import Any, Literal

from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send
from typing_extensions import TypedDict


class State(TypedDict, total=False):
    ran: str


def build(node: Callable, router: Callable | None = None, hint: Any = None) -> Any:
    """Fork to `a` or `b`. The hint is the router's third argument, or else `destinations`."""
    builder = StateGraph(State)
    builder.add_node("fork", node, destinations=None if router else hint)
    builder.add_node("a", lambda state: {"ran": "a"})
    builder.add_node("b", lambda state: {"ran": "b"})
    builder.add_edge(START, "fork")
    if router:
        builder.add_conditional_edges("fork", router, hint)
    return builder.compile()


def arrows(*how: Any, **hint: Any) -> list[str]:
    edges = [edge for edge in build(*how, **hint).get_graph().edges if edge.source == "fork"]
    return sorted(edge.target + (f" [{edge.data}]" if edge.data else "") for edge in edges)


def compiling(*how: Any, **hint: Any) -> str:
    try:
        build(*how, **hint)
    except ValueError as error:
        return type(error).__name__
    return "compiles"


def idle(state: State) -> None:
    return None


def bare_router(state: State) -> str:
    return "a"


def list_router(state: State) -> list[Literal["a", "b"]]:
    return ["a"]


def union_router(state: State) -> Literal["a"] | Literal["b"]:
    return "a"


def send_router(state: State) -> list[Send] | Literal["a"]:
    return "a"


def bare_command(state: State) -> Command:
    return Command(goto="a")


def union_command(state: State) -> Command[Literal["a"]] | Command[Literal["b"]]:
    return Command[Literal["a"]](goto="a")


def typo_in_goto(state: State) -> Command:
    return Command(goto="typo")


class PrintLogger(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        print("running that goto logs:", record.levelname, "on the logger", record.name)


def main() -> None:
    print("nothing declared:", arrows(idle, bare_router))
    print("third argument, a list:", arrows(idle, bare_router, ["a", "b"]))
    print("third argument, a tuple:", arrows(idle, bare_router, ("a", "b")))
    print("third argument, a dict:", arrows(idle, bare_router, {"yes": "a", "no": "b"}))
    print("destinations, a tuple:", arrows(bare_command, hint=("a", "b")))
    print("destinations, a dict:", arrows(bare_command, hint={"a": "yes", "b": "no"}))
    print("list[Literal[a, b]]:", arrows(idle, list_router))
    print("Literal[a] | Literal[b]:", arrows(idle, union_router))
    print("list[Send] | Literal[a]:", arrows(idle, send_router))
    print("a bare Command:", arrows(bare_command))
    print("Command[a] | Command[b]:", arrows(union_command))
    print("goto='a' though destinations says b:", build(bare_command, hint=("b",)).invoke({}))
    print("a typo in the third argument:", compiling(idle, bare_router, ["typo"]))
    print("a typo in destinations:", compiling(bare_command, hint=("typo",)))
    print("a typo in goto:", compiling(typo_in_goto, hint=("a", "b")))
    logging.getLogger().addHandler(PrintLogger())
    build(typo_in_goto).invoke({})


if __name__ == "__main__":
    main()
