"""Build and run seeded random graphs. Print, for each run, what LangGraph itself says of it.

Some have a checkpointer, and are paused, resumed, edited and forked. Some nodes are subgraphs.
"""

import asyncio
import json
import operator
import random
from contextlib import suppress
from typing import Annotated

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphRecursionError
from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send
from typing_extensions import TypedDict


class State(TypedDict):
    log: Annotated[list[str], operator.add]


class Inner(TypedDict):
    unused: int


def always(result):
    return lambda state: result


def subgraph(name):
    builder = StateGraph(State, input_schema=Inner)
    builder.add_node("inner", always({"log": [name]}))
    return builder.add_edge(START, "inner").compile()


def build(rng):
    names = [f"n+{number}" for number in range(rng.randint(2, 7))]
    builder, wired = StateGraph(State), set()
    builder.add_edge(START, names[0])
    wired.add((START, "edge", names[0]))
    for index, name in enumerate(names):
        pool = names if rng.random() < 0.1 else names[index + 1 :]  # now and then, a loop
        targets = rng.sample(pool, min(len(pool), rng.randint(1, 2)))
        routes = [Send(t, {"log": []}) if rng.random() < 0.3 else t for t in targets]
        style, hint = rng.choice(["edge", "router", "goto"]), rng.choice([targets, None])
        action = subgraph(name) if rng.random() < 0.1 else always({"log": [name]})
        if style == "goto":
            action = always(Command(update={"log": [name]}, goto=routes))
        destinations = tuple(hint) if hint and style == "goto" else None
        builder.add_node(name, action, defer=rng.random() < 0.2, destinations=destinations)
        if style == "router":
            builder.add_conditional_edges(name, always(routes), hint or None)
        for target, route in zip(targets, routes, strict=True):
            if style == "edge":
                builder.add_edge(name, target)
            wired.add((name, "Send" if style != "edge" and route != target else style, target))
    if len(names) > 3 and rng.random() < 0.5:
        sources = rng.sample(names[:-1], 2)
        builder.add_edge(sources, names[-1])
        wired |= {(source, "list edge", names[-1]) for source in sources}
    if rng.random() < 0.5:
        return builder.compile(), wired
    pauses = {rng.choice(["interrupt_before", "interrupt_after"]): rng.sample(names, 2)}
    return builder.compile(InMemorySaver(), **pauses), wired


def run(graph, wired, given, config, is_async):
    events, options = [], {"stream_mode": ["debug", "values"], "subgraphs": True}

    async def collect():
        async for event in graph.astream(given, config, **options):
            events.append(event)

    with suppress(GraphRecursionError):
        if is_async:
            asyncio.run(collect())
        else:
            events.extend(graph.stream(given, config, **options))
    started = [(path, e) for path, mode, e in events if mode == "debug" and e["type"] == "task"]
    states = [e for path, mode, e in events if mode == "values" and not path and "log" in e]
    truth = {
        "tasks": sorted([e["step"], e["payload"]["name"]] for path, e in started if not path),
        "inner": sum(bool(path) for path, _ in started),
        "log": states[-1]["log"],
        "wired": sorted(wired),
    }
    print(json.dumps(truth))


for seed in range(90):
    rng = random.Random(seed)
    graph, wired = build(rng)
    thread = {"recursion_limit": 6, "configurable": {"thread_id": "1"}}
    run(graph, wired, {"log": []}, thread, seed % 3 == 0)
    for _ in range(3 if graph.checkpointer else 0):
        move, config = (
            rng.choice(["resume", "resume", "edit", "fork", "fork and edit", "input"]),
            thread,
        )
        if "fork" in move:
            config = thread | rng.choice(list(graph.get_state_history(thread))[:-1]).config
        if "edit" in move:
            node = rng.choice([name for name in graph.nodes if name != START])
            config = thread | graph.update_state(config, {"log": ["edit"]}, as_node=node)
        run(graph, wired, {"log": []} if move == "input" else None, config, seed % 3 == 0)
