"""A graph, a run and a task while they are running: each record, with the real values beside it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from . import source, values
from .internals import Part, Wiring
from .records import END, Cause, Chooser, Graph, Node, Place, Run, Sign, Step, Task
from .source import Reading


class LiveGraph:
    def __init__(self, wiring: Wiring, number: int) -> None:
        self.wiring, self.number = wiring, number
        self._readings: dict[int, Reading] = {}
        self.edges_from: dict[str, list[str]] = {}
        for edge in wiring.edges:
            if not edge["waits"]:
                self.edges_from.setdefault(edge["sources"][0], []).append(edge["target"])

    def reading(self, part: Part) -> Reading:
        if id(part) not in self._readings:
            self._readings[id(part)] = source.read(part.function)
        return self._readings[id(part)]

    def place(self, part: Part) -> Place:
        return self.reading(part).place or part.added

    @cached_property
    def keys_read(self) -> set[str]:
        """Return the keys that the graph's functions expect in the state, not in a Send."""
        parts = [*self.wiring.nodes.values(), *sum(self.wiring.routers.values(), [])]  # noqa: RUF017
        sent = {name for part in parts for name in self.reading(part).sends}
        return {key for part in parts if part.name not in sent for key in self.reading(part).reads}

    def record(self) -> Graph:
        nodes = {
            name: Node(
                **self._chooser(part, part.hints),
                deferred=part.deferred,
                routers=[
                    self._chooser(router, router.hints and router.hints.values())
                    for router in self.wiring.routers.get(name, ())
                ],
            )
            for name, part in self.wiring.nodes.items()
        }
        return Graph(id=self.number, nodes=nodes, edges=self.wiring.edges)

    def _chooser(self, part: Part, options: Any) -> Chooser:
        reading, names = self.reading(part), [*self.wiring.nodes, END]
        return Chooser(
            name=part.name,
            place=self.place(part),
            added=part.added,
            options=list(dict.fromkeys(map(name_of, options))) if options else None,
            mentions=[name for name in names if name in reading.strings],
            sends=[name for name in names if name in reading.sends],
        )


def name_of(target: Any) -> str:
    """Return a destination as a plain string, whatever the script gave as one."""
    return str.__str__(target) if values.base(target) is str else values.preview(target)


@dataclass
class Call:
    """One call of a node's or a router's function, and its input before and after."""

    part: Part
    input: Any
    before: dict[Any, Any]  # the input's keys
    prints: dict[Any, Any]  # their fingerprints
    depth: int
    changed: dict[Any, Any] = field(default_factory=dict)  # keys, with their new values
    result: Any = None
    error: BaseException | None = None
    open: bool = True

    @classmethod
    def begin(cls, part: Part, given: Any, depth: int) -> "Call":
        before = values.fields(given) or {}
        prints = {key: values.fingerprint(value, depth) for key, value in before.items()}
        return cls(part, given, before, prints, depth)

    def end(self) -> None:
        if self.open:
            self.open = False
            self.changed = {
                key: value
                for key, value in (values.fields(self.input) or {}).items()
                if key not in self.prints
                or values.fingerprint(value, self.depth) != self.prints[key]
            }


@dataclass(eq=False)
class LiveTask:
    record: Task
    run: "LiveRun"
    task: Any  # LangGraph's own
    sent: bool
    call: Call | None = None
    router_calls: list[Call] = field(default_factory=list)
    wrote: list[tuple[str, Any]] = field(default_factory=list)
    children: list["LiveRun"] = field(default_factory=list)

    @property
    def part(self) -> Part:
        return self.run.graph.wiring.nodes[self.record["node"]]

    def sign(self, kind: str, place: Place, **details: Any) -> None:
        self.record["signs"].append(Sign(kind=kind, place=place, details=details))

    def place(self, call: Call, key: Any = None) -> Place:
        """Return the line on which a function sets a key or reads it, or else its first line."""
        reading = self.run.graph.reading(call.part)
        return reading.assigns.get(key) or reading.reads.get(key) or self.run.graph.place(call.part)


@dataclass
class Pending:
    """Who has asked for which node. A resumed run takes this over."""

    nodes: dict[str, list[Cause]] = field(default_factory=dict)
    sends: dict[str, list[Cause]] = field(default_factory=dict)
    joins: dict[tuple[str, str], list[Cause]] = field(default_factory=dict)  # ("a+b", "c")
    finished: dict[str, Task] = field(default_factory=dict)  # in a step that was interrupted
    run: int | None = None  # the run that left these


@dataclass(eq=False)
class LiveRun:
    record: Run
    graph: LiveGraph
    loop: Any  # LangGraph's own
    pending: Pending
    step: Step | None = None  # the latest
    tasks: list[LiveTask] = field(default_factory=list)  # of a step that has not ended
    state: dict[str, Any] = field(default_factory=dict)  # as that step began
    sizes: dict[str, int | None] = field(default_factory=dict)  # of the keys with reducers
    prints: dict[str, list[Any]] = field(default_factory=dict)  # of those with their own reducers
    writers: dict[str, tuple[str, Any]] = field(default_factory=dict)  # in a subgraph: by key
