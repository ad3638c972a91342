"""When a deferred node waits, and when it does not. A line a claim; "|" separates steps."""

from itertools import groupby
from typing import Any

from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send
from typing_extensions import TypedDict


class State(TypedDict, total=False):
    unused: str


def steps(edges: str, goto: Any = (), deferred: str = "join", option: str = "defer") -> str:
    """Run a graph given as "a>b b>c", in which `a` also returns this goto. Return its steps."""
    pairs = [edge.split(">") for edge in edges.split()]
    builder = StateGraph(State)
    builder.add_node("a", lambda state: Command(goto=goto))
    for name in ("b", "c", "join", "last"):
        options: dict[str, Any] = {option: name in deferred.split()}
        builder.add_node(name, lambda state: None, **options)
    builder.add_edge(START, "a")
    for source, target in pairs:
        builder.add_edge(source, target)
    return run(builder)


def by_list_edge(copies: int, awaited: str) -> str:
    """Join `a` with a fan-out, whose copies lead to `gather`. With no Sends, its router does."""
    builder = StateGraph(State)
    for name in ("a", "b", "copy", "gather", "join"):
        builder.add_node(name, lambda state: None)
    builder.add_edge(START, "a").add_edge(START, "b").add_edge("copy", "gather")
    builder.add_conditional_edges("b", lambda state: [Send("copy", {})] * copies or "gather")
    return run(builder.add_edge(["a", awaited], "join"))


def run(builder: StateGraph) -> str:
    events: Any = builder.compile().stream({"unused": ""}, stream_mode="debug")
    tasks = sorted((e["step"], e["payload"]["name"]) for e in events if e["type"] == "task")
    by_step = groupby(tasks, key=lambda task: task[0])
    return " | ".join(" ".join(name for _, name in step) for _, step in by_step)


def main() -> None:
    print("it waits for unrelated nodes:", steps("a>join a>b b>c"))
    print("a goto to it waits:", steps("a>b b>c", goto="join"))
    print("a Send to it does not:", steps("a>b b>c c>join", goto=Send("join", {})))
    print("nor does it wait for Sends alone:", steps("a>join b>join", goto=Send("b", {})))
    mixed = steps("b>join c>last last>join", goto=[Send("b", {}), "c"])
    print("it does wait when a named node starts beside the Sends:", mixed)
    for copies in (2, 0):
        print(f"a list edge from the copies, with {copies} Sends:", by_list_edge(copies, "copy"))
        print(f"one from a node after them, with {copies} Sends:", by_list_edge(copies, "gather"))
    two = steps("a>join a>last join>last", deferred="join last")
    print("two deferred nodes are released together:", two)
    print("the typo deferred=True is ignored:", steps("a>join a>b b>join", option="deferred"))


if __name__ == "__main__":
    main()
