"""All that the probe takes from LangGraph's private side. Tests run it on the pin and the latest.

Public callbacks show each task's input, its return value and its routers' results. They do not
show which graph is running, where a step ends, the state between steps, or what a task that was
restored from a checkpoint wrote. So this module watches the builder and the step loop.
"""

import dataclasses
import functools
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from langgraph.channels import BinaryOperatorAggregate, LastValue
from langgraph.graph.state import StateGraph
from langgraph.pregel import Pregel
from langgraph.pregel._loop import PregelLoop
from langgraph.types import Send

from .records import START, Edge, Place
from .source import caller, nowhere

TRIGGER = "branch:to:"  # a write to this channel, plus a node's name, starts that node
JOIN = "join:"
NAMESPACE = "langgraph_checkpoint_ns"  # in a config's metadata, this names the running task


@dataclass
class Part:
    """A node or a router, as the builder was given it."""

    name: str
    function: Any
    added: Place
    hints: Any  # a node's destinations, or a router's path map
    schema: Any
    deferred: bool = False
    is_graph: bool = False


@dataclass(eq=False)
class Wiring:
    """A builder as it stood when it was compiled."""

    nodes: dict[str, Part]
    routers: dict[str, list[Part]]
    edges: list[Edge]
    schema: Any
    keys: list[str]  # of every schema that the graph uses
    state_keys: list[str]  # of its state schema alone
    single: set[str]  # keys that take one write a step
    reducers: dict[str, Any]


_places: weakref.WeakKeyDictionary[Any, dict[Any, Place]] = weakref.WeakKeyDictionary()
# By the graph's START node, which copies such as with_config() share.
_wirings: weakref.WeakKeyDictionary[Any, Wiring] = weakref.WeakKeyDictionary()


def wiring_of(graph: Any) -> Wiring | None:
    """Return the wiring of a compiled graph, or of the graph that a loop runs."""
    start = graph.nodes.get(START)
    return None if start is None else _wirings.get(start)


def variant(graph: Any, node: str, **changes: Any) -> Any:
    """Compile a graph again, with one node's `defer` or `ends` changed."""
    nodes = graph.builder.nodes
    original = nodes[node]
    nodes[node] = dataclasses.replace(original, **changes)
    try:
        return graph.builder.compile()
    finally:
        nodes[node] = original


def alone(graph: Any, node: str, state: dict[str, Any]) -> Any:
    """Return a graph that runs just one of this graph's nodes, on this state."""
    spec = graph.builder.nodes[node]
    given = {key: state[key] for key in graph.builder.schemas[spec.input_schema] if key in state}
    payload = given if issubclass(spec.input_schema, dict) else spec.input_schema(**given)
    builder = StateGraph(graph.builder.state_schema)
    builder.add_node(node, spec.runnable, input_schema=spec.input_schema)
    return builder.add_conditional_edges(START, lambda _: Send(node, payload)).compile()


def _function(runnable: Any) -> Any:
    return getattr(runnable, "func", None) or getattr(runnable, "afunc", None)


def _note_place(builder: Any, _: Any) -> None:
    """Give the caller's line to whatever the builder has just gained."""
    places, place = _places.setdefault(builder, {}), caller()
    routers = [(node, name, "router") for node, named in builder.branches.items() for name in named]
    for part in {*builder.nodes, *builder.edges, *builder.waiting_edges, *routers} - places.keys():
        places[part] = place


def _note_wiring(builder: Any, graph: Any) -> None:
    if graph is None:
        return
    places = _places.get(builder, {})

    def place(part: Any) -> Place:
        return places.get(part) or nowhere()

    nodes = {START: Part(START, None, caller(), None, builder.state_schema)}
    for name, spec in builder.nodes.items():
        function, is_graph = _function(spec.runnable), isinstance(spec.runnable, Pregel)
        hints = spec.ends or None
        nodes[name] = Part(
            name, function, place(name), hints, spec.input_schema, spec.defer, is_graph
        )
    routers = {
        node: [
            Part(
                spec.path.get_name(),
                _function(spec.path),
                place((node, name, "router")),
                spec.ends,
                spec.input_schema,
            )
            for name, spec in named.items()
        ]
        for node, named in builder.branches.items()
    }
    edges = [
        Edge(sources=[source], target=target, waits=False, added=place((source, target)))
        for source, target in sorted(builder.edges)
    ] + [
        Edge(sources=list(sources), target=target, waits=True, added=place((sources, target)))
        for sources, target in sorted(builder.waiting_edges)
    ]
    channels = builder.channels
    _wirings[graph.nodes[START]] = Wiring(
        nodes,
        routers,
        edges,
        builder.state_schema,
        [*channels],
        [key for key in builder.schemas[builder.state_schema] if key in channels],
        {key for key, channel in channels.items() if isinstance(channel, LastValue)},
        {k: c.operator for k, c in channels.items() if isinstance(c, BinaryOperatorAggregate)},
    )


def state(loop: Any, keys: Any) -> dict[str, Any]:
    channels = loop.channels
    return {key: channels[key].get() for key in keys if channels[key].is_available()}


def run_id(loop: Any) -> Any:
    """Return the id that callbacks give the loop's run."""
    return loop.manager.run_id


def namespace(task_or_loop: Any) -> str:
    """Return the name of a task or, for a loop, of the task in which it runs as a subgraph."""
    return str(task_or_loop.config.get("metadata", {}).get(NAMESPACE, ""))


def thread(loop: Any) -> Any:
    """Return what a run shares with the run that resumes it. None if it cannot be resumed."""
    settings = loop.config["configurable"]
    key = (id(loop.checkpointer), str(settings.get("thread_id")), settings.get("checkpoint_ns"))
    return None if loop.checkpointer is None else key


def position(loop: Any) -> tuple[int, str]:
    """Return the loop's step and its status."""
    return loop.step, loop.status


def tasks(loop: Any) -> Iterator[tuple[Any, bool]]:
    """Yield the step's tasks in the order of their writes, each with "was it sent?"."""
    every = list(loop.tasks.values())
    pulled = [task for task in every if task.path[0] == "__pregel_pull"]
    yield from ((task, False) for task in sorted(pulled, key=lambda task: task.name))
    yield from ((task, True) for task in every if task.path[0] != "__pregel_pull")


def writes(task: Any, keys: list[str]) -> Iterator[tuple[str, str, Any]]:
    """Yield a task's writes as ("state", key, value), or as (a kind of hop, node, detail)."""
    for channel, value in list(task.writes):
        if channel in keys:
            yield "state", channel, value
        elif channel.startswith(TRIGGER):
            yield "next", channel[len(TRIGGER) :], None
        elif channel.startswith(JOIN):
            sources, _, target = channel[len(JOIN) :].rpartition(":")
            yield "list edge", target, sources
        elif isinstance(value, Send):
            yield "Send", str(value.node), value


def watch(
    entering: Callable[[Any], None],
    step_begins: Callable[[Any, Any], None],
    step_ends: Callable[[Any], None],
    step_applied: Callable[[Any, Any], None],
    guard: Callable[[Callable], Callable],
) -> None:
    """Call these around each step of every graph. `guard` keeps errors away from the script."""
    for method in ("add_node", "add_edge", "add_conditional_edges"):
        _wrap(StateGraph, method, None, guard(_note_place))
    _wrap(StateGraph, "compile", None, guard(_note_wiring))
    _wrap(PregelLoop, "tick", guard(entering), guard(step_begins))
    _wrap(PregelLoop, "after_tick", guard(step_ends), guard(step_applied), pass_error=True)


def _wrap(
    owner: type, name: str, before: Callable | None, after: Callable, pass_error: bool = False
) -> None:
    """Wrap a method. `after` gets its result or, with `pass_error`, what it raised."""
    method = getattr(owner, name)

    @functools.wraps(method)
    def watched(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        if before:
            before(self)
        try:
            result = method(self, *args, **kwargs)
        except BaseException as error:
            if pass_error:
                after(self, error)
            if error.__traceback__:  # leave no frame of ours in the script's traceback
                error.__traceback__ = error.__traceback__.tb_next
            raise
        after(self, result)
        return result

    setattr(owner, name, watched)
