"""All that the tool takes from LangGraph's private side. Tests run it on the pin and the latest.

Public callbacks do not show which graph is running, where a step ends, the state between steps,
a router that is not traced, or an edit of the state. So this module watches the builder and the
step loop, and hands on what it sees in terms of its own.
"""

import copy
import enum
import functools
import sys
import typing
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from traceback import walk_stack, walk_tb
from typing import Any

from langchain_core.runnables.config import var_child_runnable_config
from langgraph.channels import BaseChannel, LastValue
from langgraph.errors import GraphInterrupt
from langgraph.graph import state as state_module
from langgraph.graph._branch import BranchSpec
from langgraph.graph.state import CompiledStateGraph, StateGraph
from langgraph.pregel import _loop, main
from langgraph.types import Send, interrupt

from lessonkit.record.document import END, START, Hop

BUILDER = state_module.__file__
TRIGGER = "branch:to:"  # a write to this channel, plus a node's name, starts that node
SENDS, ERROR, INTERRUPT = "__pregel_tasks", "__error__", "__interrupt__"
STATUSES = {"done": "done", "out_of_steps": "out of steps", "draining": "drained"}


def plain(name: Any) -> str:
    """Return a node's name as a plain string. It may be a member of an enum."""
    return str.__str__(name) if isinstance(name, str) else f"<{type(name).__name__}>"


# A compiled graph.


@dataclass
class Part:
    """A node or a router."""

    name: str
    function: Any
    schema: Any
    input: list[str]
    options: dict[str, str] | None
    annotated: bool = False
    allowed: tuple[str, ...] = ()
    deferred: bool = False
    is_handler: bool = False
    subgraph: Any = None


def identity(graph: Any) -> Any:
    """Return what a compiled graph shares with its copies, such as with_config() makes."""
    return graph.nodes[START]


def needs_async(graph: Any) -> bool:
    """Has the graph, or a subgraph of it, a function that only ainvoke() can call?"""
    parts = [node.bound for node in graph.nodes.values()]
    parts += [b.path for node in graph.nodes.values() for b in map(_branch, node.writers) if b]
    tools = [tool for part in parts for tool in getattr(part, "tools_by_name", {}).values()]
    return any(
        needs_async(part)
        if isinstance(part, CompiledStateGraph)
        else getattr(part, "func", part) is None
        for part in [*parts, *tools]
    )


class Wiring:
    """A compiled graph. Its builder may have gained parts since, and those are left out."""

    def __init__(self, graph: Any) -> None:
        self._graph, self._builder = graph, graph.builder
        self.schema, self.input_schema = graph.builder.state_schema, graph.builder.input_schema
        self.made_by = graph.builder  # only to look up the lines that built it
        self.schemas = list(graph.builder.schemas)

    def nodes(self) -> Iterator[tuple[Part, list[Part]]]:
        """Yield each node with its routers."""
        for name, node in self._graph.nodes.items():
            spec = self._builder.nodes.get(name)
            schema = spec.input_schema if spec else self.input_schema
            ends = spec and spec.ends
            labels = ends if isinstance(ends, dict) else dict.fromkeys(ends or (), "")
            part = self._part(
                plain(name),
                node.bound,
                schema,
                [(end, str(text or "")) for end, text in labels.items()],
            )
            part.deferred = bool(spec and spec.defer)
            part.is_handler = getattr(node, "is_error_handler", False)
            part.subgraph = node.bound if isinstance(node.bound, CompiledStateGraph) else None
            routers = []
            for branch in filter(None, map(_branch, node.writers)):
                labelled = [
                    (end, "" if key == end else _label(key))
                    for key, end in (branch.ends or {}).items()
                ]
                given = branch.input_schema or (schema if spec else self.schema)
                title = getattr(_function(branch.path), "__name__", "")
                routers.append(
                    self._part(title.replace("<lambda>", ""), branch.path, given, labelled)
                )
                routers[-1].annotated = branch.input_schema is not None
                routers[-1].allowed = tuple(map(_as_code, branch.ends or ()))
            yield part, routers

    def _part(self, name: str, runnable: Any, schema: Any, labels: Any) -> Part:
        options: dict[str, str] = {}
        for target, label in labels:  # several answers may lead to one node
            options[plain(target)] = ", ".join(filter(None, [options.get(plain(target)), label]))
        return Part(
            name, _function(runnable), schema, [*self._builder.schemas[schema]], options or None
        )

    def edges(self) -> Iterator[tuple[tuple[str, ...], str, str]]:
        """Yield each edge's sources, its target and, for a list edge, its channel."""
        for source, target in sorted(self._builder.edges):
            writers = self._graph.nodes[source].writers if source in self._graph.nodes else ()
            written = [
                getattr(w, "channel", "") for one in writers for w in getattr(one, "writes", ())
            ]
            if (target == END and writers) or f"{TRIGGER}{target}" in written:
                yield (plain(source),), plain(target), ""
        for sources, target in sorted(self._builder.waiting_edges):
            if (channel := f"join:{'+'.join(sources)}:{target}") in self._graph.channels:
                yield tuple(map(plain, sources)), plain(target), channel

    def state_keys(self) -> Iterator[tuple[str, Any, Any, bool]]:
        """Yield each key, its kind, its reducer, and "is it in the state's own schema?"."""
        for key in (*self._builder.channels, *self._builder.managed):
            if (channel := self._graph.channels.get(key)) is not None:
                kind = "single" if isinstance(channel, LastValue) else "other"
                kind = "reduced" if _reducer(channel) else kind
                kind = kind if isinstance(channel, BaseChannel) else "managed"
                yield key, kind, _reducer(channel), key in self._builder.schemas[self.schema]

    def annotations(self, key: str) -> list[Any]:
        """Return what follows the type in a key's Annotated[...]."""
        declared = getattr(self._graph.channels[key], "typ", None)
        layers = (declared, *typing.get_args(declared))
        return [note for layer in layers for note in getattr(layer, "__metadata__", ())]

    def hops(self) -> dict[str, Hop]:
        """Return the hop that a write to each of the wiring's channels makes."""
        nodes = self._graph.nodes.items()
        found = {n.triggers[0]: Hop(how="edge", target=plain(name)) for name, n in nodes}
        for index, (_, target, channel) in enumerate(self.edges()):
            if channel:
                found[channel] = Hop(how="list edge", target=target, edge=index)
        return found


def _label(key: Any) -> str:
    if isinstance(key, enum.Enum) and not isinstance(key, str):
        return f"{type(key).__name__}.{key.name}"
    return repr(key) if type(key) in (bool, int, float, type(None)) else plain(key)


def _as_code(key: Any) -> str:
    return "END" if key == END else repr(plain(key)) if isinstance(key, str) else _label(key)


def _function(runnable: Any) -> Any:
    function = getattr(runnable, "func", None) or getattr(runnable, "afunc", None)
    steps = getattr(runnable, "steps", None)
    return _function(steps[0]) if function is None and type(steps) is list else function


def _branch(writer: Any) -> Any:
    owner = getattr(getattr(writer, "func", None), "__self__", None)
    return owner if isinstance(owner, BranchSpec) else None


def _reducer(channel: Any) -> Any:
    return getattr(channel, "operator", None) or getattr(channel, "reducer", None)


# A run.


class Channels:
    """The state, and what waits to run."""

    def __init__(self, channels: Any) -> None:
        self._all = channels

    def values(self, keys: Any) -> dict[str, Any]:
        channels = self._all
        return {key: channels[key].get() for key in keys if channels[key].is_available()}

    def has(self, hops: dict[str, Hop]) -> bool:
        return all(channel in self._all for channel in hops)

    def reducer(self, key: str) -> Any:
        return _reducer(self._all[key])

    def due(self, hops: dict[str, Hop]) -> list[str]:
        """Return the nodes that the next step would run."""
        started = sorted(
            {hop["target"] for name, hop in hops.items() if self._all[name].is_available()}
        )
        return started + [plain(send.node) for send in self.values([SENDS]).get(SENDS, ())]

    def held(self, hops: dict[str, Hop]) -> set[str]:
        """Return the nodes that have been asked for and have not run, deferred ones included."""
        asked = [(self._all[name], hop) for name, hop in hops.items() if hop["how"] == "edge"]
        return {hop["target"] for channel, hop in asked if channel.value is None}

    def arrived(self, hops: dict[str, Hop]) -> dict[int, set[str]]:
        """Return the nodes that have come to each list edge since it last fired."""
        joins = [(hop["edge"], self._all[name]) for name, hop in hops.items() if "edge" in hop]
        return {edge: set(map(plain, channel.seen)) for edge, channel in joins}


class Loop:
    """LangGraph's step loop, for one run."""

    def __init__(self, loop: Any) -> None:
        self._loop, settings = loop, loop.config["configurable"]
        self.graph, self.input = loop._migrate_checkpoint.__self__, loop.input
        self.channels = Channels(loop.channels)
        self.parent_task = task_id(loop.config)
        self.thread = str(settings.get("thread_id")) if loop.checkpointer else None
        self.is_new = not loop.checkpoint["channel_versions"]
        self.was_interrupted = {
            t for t, name, _ in loop.checkpoint_pending_writes if name == INTERRUPT
        }
        self._watched: dict[str, tuple[Any, list[Any]]] = {}

    def position(self) -> tuple[str, int]:
        """Return the checkpoint that the loop stands on, and the number of its next step."""
        return self._loop.checkpoint["id"], self._loop.step

    def status(self) -> Any:
        return STATUSES.get(self._loop.status, "interrupted")

    def tasks(self) -> list["Job"]:
        """Return the step's tasks in the order of their writes."""
        jobs = [Job(task) for task in self._loop.tasks.values()]
        return (
            jobs
            if len(jobs) == 1
            else sorted(jobs, key=lambda j: (j.sent, "" if j.sent else j.name))
        )

    def watch(self, job: "Job", hooks: Any) -> None:
        """Have a task tell the hooks of its start, its result, its routers and its errors."""
        task = job._task
        if job.name not in self._watched:
            writers = [_watched_writer(n, writer, hooks) for n, writer in enumerate(task.writers)]
            proc = writers[0]
            if steps := getattr(task.proc, "steps", None):
                proc = copy.copy(task.proc)
                proc.steps = [*steps[: -len(writers)], *writers]
            self._watched[job.name] = _Watched(proc, hooks.task_begins, hooks.call_ends), writers
        proc, writers = self._watched[job.name]
        object.__setattr__(task, "proc", proc)
        object.__setattr__(task, "writers", writers)


class Job:
    """One of LangGraph's tasks."""

    def __init__(self, task: Any) -> None:
        self._task, self.writes = task, task.writes
        self.id, self.name, self.input = (
            getattr(task, "id", ""),
            plain(task.name),
            getattr(task, "input", None),
        )
        self.sent = task.path[:1] == ("__pregel_push",) and "node_error_handler" not in task.path

    def values(self) -> list[tuple[str, Any]]:
        """Return its writes to the state."""
        return [
            (k, v) for k, v in self.writes if k != SENDS and not k.startswith((TRIGGER, "join:"))
        ]

    def error(self) -> Any:
        """Return what LangGraph holds against the task, such as a timeout."""
        return next((value for channel, value in list(self.writes) if channel == ERROR), None)

    def hops(self, known: dict[str, Hop], nodes: Any) -> Iterator[tuple[int, Hop]]:
        """Yield the writes that ask for a node, each with its position among the writes."""
        for position, (channel, value) in enumerate(list(self.writes)):
            if channel in known:
                yield position, known[channel].copy()
            elif channel.startswith(TRIGGER):
                yield position, Hop(how="edge", target=channel[len(TRIGGER) :], lost=True)
            elif channel == SENDS and isinstance(value, Send):
                hop = Hop(how="Send", target=plain(value.node))
                yield position, hop if hop["target"] in nodes else hop | {"lost": True}


def task_id(config: Any = None) -> Any:
    """Return the id of the task that a config, or else the running code, belongs to."""
    config = config or var_child_runnable_config.get()
    return config and config.get("configurable", {}).get("__pregel_task_id")


def refused_write(error: BaseException) -> tuple[str, Any] | None:
    """If a reducer raised this, return its key and the value that it was given."""
    for frame, _ in walk_tb(error.__traceback__):
        is_channel = frame.f_code.co_qualname.startswith("BinaryOperatorAggregate.")
        if is_channel and "value" in (found := frame.f_locals):
            return None if found.get("is_overwrite") else (found["self"].key, found["value"])
    return None


class _Watched:
    """Stands in for a node's or a router's runnable. `begin` returns what `end` is to get."""

    def __init__(self, runnable: Any, begin: Callable, end: Callable) -> None:
        self._runnable, self._begin, self._end = runnable, begin, end

    def invoke(self, given: Any, config: Any) -> Any:
        with _Outcome(self._end, self._begin(task_id(config), given)) as outcome:
            outcome.result = self._runnable.invoke(given, config)
        return outcome.result

    async def ainvoke(self, given: Any, config: Any) -> Any:
        with _Outcome(self._end, self._begin(task_id(config), given)) as outcome:
            outcome.result = await self._runnable.ainvoke(given, config)
        return outcome.result

    async def astream(self, given: Any, config: Any) -> AsyncIterator[Any]:
        with _Outcome(self._end, self._begin(task_id(config), given)):
            async for chunk in self._runnable.astream(given, config):
                yield chunk


class _Outcome:
    """Reports a call's result or its error, and leaves no frame of ours in the traceback."""

    result: Any = None

    def __init__(self, report: Callable, subject: Any) -> None:
        self._report, self._subject = report, subject

    def __enter__(self) -> "_Outcome":
        return self

    def __exit__(self, _: Any, error: BaseException | None, traceback: Any) -> None:
        if error is not None:
            error.__traceback__ = traceback.tb_next
        self._report(self._subject, self.result, error)


def _watched_writer(position: int, writer: Any, hooks: Any) -> Any:
    """Copy one of the runnables that follow a node. The first is handed what the node returned."""
    watched = copy.copy(writer)
    if branch := _branch(writer):
        begin = functools.partial(hooks.router_begins, branch.ends)
        branch = branch._replace(path=_Watched(branch.path, begin, hooks.call_ends))
        watched.func, watched.afunc = branch._route, branch._aroute
    elif position == 0:

        def noted(result: Any, config: Any) -> None:
            hooks.task_returned(task_id(config), result)

        watched.func = _wrapped(writer.func, noted, None)
        watched.afunc = _wrapped(writer.afunc, noted, None)
    return watched


def _wrapped(function: Callable, before: Callable | None, after: Callable | None) -> Callable:
    """Wrap a function. `before` gets its arguments, and `after` those, its result and its error."""

    @functools.wraps(function)
    def watched(*args: Any, **kwargs: Any) -> Any:
        if before:
            before(*args, **kwargs)
        with _Outcome(after or _ignore, (args, kwargs)) as outcome:
            outcome.result = function(*args, **kwargs)
        return outcome.result

    return watched


def _ignore(*_: Any) -> None:
    pass


def watch(hooks: Any, guard: Callable[[Callable], Callable]) -> Callable[[], None]:
    """Have LangGraph call the hooks. Return a function that puts it back as it was.

    `guard` keeps an error in a hook away from the script.
    """
    undo: list[tuple[Any, str, Any]] = []

    def patch(owner: Any, name: str, before: Any = None, after: Any = None) -> None:
        undo.append((owner, name, getattr(owner, name)))
        setattr(
            owner, name, _wrapped(undo[-1][2], before and guard(before), after and guard(after))
        )

    def restore() -> None:
        for owner, name, original in undo:
            setattr(owner, name, original)

    def node_added(call: Any, builder: Any, _: Any) -> None:
        if builder is not None:  # the newest two: a node may bring its error handler
            for name, _ in zip(reversed(builder.nodes), range(2), strict=False):
                hooks.built(builder, ("add_node", plain(name)))

    def adds_edge(
        builder: Any, start_key: Any = None, end_key: Any = None, *_: Any, **__: Any
    ) -> None:
        with suppress(TypeError):  # LangGraph will complain of it
            sources = (
                plain(start_key) if isinstance(start_key, str) else tuple(map(plain, start_key))
            )
            hooks.built(builder, ("add_edge", sources, plain(end_key)))

    def adds_router(builder: Any, source: Any = None, *_: Any, **__: Any) -> None:
        count = len(builder.branches.get(source, ())) if isinstance(source, str) else 0
        hooks.built(builder, ("add_conditional_edges", plain(source), *[count] * (count > 0)))

    def loop_made(call: Any, *_: Any) -> None:
        # The first in, so it runs last: when the step's other tasks have ended too.
        key = id(call[0][0])
        call[0][0].stack.push(lambda _, error, __: hooks.run_ends(key, error))

    def loop_loaded(loop: Any, **_: Any) -> None:
        if isinstance(getattr(loop._migrate_checkpoint, "__self__", None), CompiledStateGraph):
            hooks.run_begins(id(loop), Loop(loop))

    def handler_made(call: Any, task: Any, _: Any) -> None:
        if task is not None:
            hooks.handler_added(call[0][0].id, Job(task))

    def applies(checkpoint: Any, channels: Any, tasks: Any, *_: Any) -> None:
        edits = [Job(task) for task in tasks if list(task.triggers) == [INTERRUPT]]
        if edits:
            hooks.edit_begins(checkpoint["id"], edits)

    def saved(call: Any, new: Any, _: Any) -> None:
        if new is not None:
            old, channels = call[0][:2]
            hooks.edit_saved(old["id"], new["id"], channels and Channels(channels))

    def asks(_: Any, interrupts: Any = ()) -> None:
        # LangGraph makes these too, when it gathers a step's interrupts or stops at a breakpoint.
        if any(
            frame.f_code is interrupt.__code__
            for frame, _ in islice(walk_stack(sys._getframe()), 6)
        ):
            hooks.asked(task_id(), interrupts[0].value)

    def on_loop(hook: Callable) -> Callable:
        return lambda call, result, error: hook(id(call[0][0]), result, error)

    try:
        patch(StateGraph, "add_node", after=node_added)
        patch(StateGraph, "add_edge", adds_edge)
        patch(StateGraph, "add_conditional_edges", adds_router)
        patch(StateGraph, "compile", after=lambda _, graph, __: graph and hooks.compiled(graph))
        patch(_loop.SyncPregelLoop, "__init__", after=loop_made)
        patch(_loop.AsyncPregelLoop, "__init__", after=loop_made)
        patch(_loop.PregelLoop, "_first", loop_loaded, on_loop(hooks.input_taken))
        patch(_loop.PregelLoop, "tick", after=on_loop(hooks.step_begins))
        patch(
            _loop.PregelLoop,
            "after_tick",
            lambda loop: hooks.step_ends(id(loop)),
            on_loop(hooks.step_applied),
        )
        if hasattr(_loop, "prepare_node_error_handler_task"):  # since 1.2
            patch(_loop, "prepare_node_error_handler_task", after=handler_made)
        patch(main, "apply_writes", applies)
        patch(main, "create_checkpoint", after=saved)
        patch(GraphInterrupt, "__init__", asks)
    except AttributeError:
        restore()
        raise
    return restore
