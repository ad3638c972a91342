"""Build and run seeded random graphs. Print, for each, what LangGraph itself says of it."""

import asyncio
import json
import operator
import random
from typing import Annotated

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphRecursionError
from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send
from typing_extensions import TypedDict


class State(TypedDict):
    log: Annotated[list[str], operator.add]


def always(result):
    return lambda state: result


def build(rng):
    names = [f"n{number}" for number in range(rng.randint(2, 7))]
    builder, wired = StateGraph(State), set()
    builder.add_edge(START, names[0])
    wired.add((START, "edge", names[0]))
    for index, name in enumerate(names):
        pool = names if rng.random() < 0.1 else names[index + 1 :]  # now and then, a loop
        targets = rng.sample(pool, min(len(pool), rng.randint(1, 3)))
        routes = [Send(t, {"log": []}) if rng.random() < 0.3 else t for t in targets]
        style, hint = rng.choice(["edge", "router", "goto"]), rng.choice([targets, None])
        result = {"log": [name]}
        if style == "goto":
            result = Command(update=result, goto=routes)
        destinations = tuple(hint) if hint and style == "goto" else None
        builder.add_node(name, always(result), defer=rng.random() < 0.2, destinations=destinations)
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
    return builder.compile(checkpointer=InMemorySaver() if rng.random() < 0.3 else None), wired


async def collect(events, stream):
    async for event in stream:
        events.append(event)


for seed in range(150):
    graph, wired = build(random.Random(seed))
    events, config = [], {"recursion_limit": 7, "configurable": {"thread_id": "1"}}
    try:
        if seed % 3:
            events += graph.stream({"log": []}, config, stream_mode="debug")
        else:
            asyncio.run(collect(events, graph.astream({"log": []}, config, stream_mode="debug")))
    except GraphRecursionError:
        pass
    tasks = [[e["step"], e["payload"]["name"]] for e in events if e["type"] == "task"]
    print(json.dumps({"tasks": sorted(tasks), "wired": sorted(wired)}))
