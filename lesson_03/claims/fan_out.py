"""What a Send's copy receives, and in what order copies end. A line a claim, each observed."""

import operator
import threading
from dataclasses import dataclass
from typing import Annotated, Any

from langgraph.graph import START, StateGraph
from langgraph.types import Send
from typing_extensions import TypedDict


class State(TypedDict, total=False):
    root: str
    name: str
    seen: Annotated[list[Any], operator.add]


class Narrow(TypedDict):
    name: str


@dataclass
class Record:
    name: str


def run(route: Any, options: list[str], schema: Any = Narrow, defer: bool = False) -> Any:
    """Route to `work`, which `after` follows. Return what they saw."""
    builder = StateGraph(State)
    builder.add_node("work", lambda given: {"seen": [given]}, input_schema=schema)
    builder.add_node("after", lambda state: {"seen": ["after"]}, defer=defer)
    builder.add_conditional_edges(START, lambda state: route, options)
    builder.add_edge("work", "after")
    try:
        return builder.compile().invoke({"root": "repo", "name": "app.py"})["seen"]
    except KeyError as error:
        return f"KeyError({error})"


def race(copies_at_once: int) -> tuple[list[str], list[str]]:
    """Send `slow`, then `fast`. Return the order of their stream events, and of their writes."""
    fast_was_streamed = threading.Event()

    def work(state: Narrow) -> State:
        if state["name"] == "slow" and copies_at_once > 1:
            fast_was_streamed.wait(timeout=5)
        return {"seen": [state["name"]]}

    builder = StateGraph(State)
    builder.add_node("work", work)
    sends = [Send("work", {"name": "slow"}), Send("work", {"name": "fast"})]
    builder.add_conditional_edges(START, lambda state: sends)
    events: list[str] = []
    written: list[str] = []
    graph: Any = builder.compile().with_config(max_concurrency=copies_at_once)
    for mode, chunk in graph.stream({"seen": []}, stream_mode=["updates", "values"]):
        if mode == "updates":
            events += chunk["work"]["seen"]
            fast_was_streamed.set()
        else:
            written = chunk["seen"]
    return events, written


def main() -> None:
    print("a copy gets its payload, unchecked:", run(Send("work", {"other": 1}), ["work"])[0])
    given = run(Send("work", {"name": "db.py"}), ["work"], schema=Record)[0]
    print("a dict sent to a dataclass schema is a:", type(given).__name__)
    print("started by an edge, it gets its schema's keys:", run("work", ["work"])[0])
    print("no Sends, so what follows saw:", run([], ["work"]))
    print("the same when what follows is deferred:", run([], ["work"], defer=True))
    print("a fallback in the third argument:", run("after", ["work", "after"]))
    print("a fallback missing from it:", run("after", ["work"]))
    events, written = race(copies_at_once=2)
    print("stream events come as copies end:", events)
    print("the state keeps the order of the Sends:", written)
    print("stream events with max_concurrency=1:", race(copies_at_once=1)[0])


if __name__ == "__main__":
    main()
