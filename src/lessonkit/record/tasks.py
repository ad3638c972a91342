"""Follow one task: what its function and its routers were given, and what they did with it."""

from dataclasses import dataclass
from typing import Any

from langgraph.errors import GraphInterrupt, ParentCommand
from langgraph.types import Command, Send

from lessonkit.record import places, values
from lessonkit.record.describe import Describer
from lessonkit.record.document import (
    START,
    Absence,
    Call,
    Entry,
    Function,
    Hop,
    Mutation,
    Route,
    Task,
    Write,
)
from lessonkit.record.graphs import Known
from lessonkit.record.internals import Job, plain


def parts(result: Any) -> list[Any]:
    """Return the items of a return value, which may be one thing or a list of them."""
    return list(result) if values.base(result) in (list, tuple) else [result]


def gotos(result: Any) -> list[Any] | None:
    """Return the names and Sends that a node's return value goes to. None if it has no goto."""
    if isinstance(result, Send):
        return [result]
    given: list[Any] = [part.goto for part in parts(result) if isinstance(part, Command)]
    given = [
        goto for goto in given if goto is not None and (values.base(goto) is not tuple or goto)
    ]
    several = [list(goto) if values.base(goto) is set else parts(goto) for goto in given]
    return [target for targets in several for target in targets] if given else None


def update(result: Any) -> dict[Any, Any]:
    """Return the keys and values that a node's return value asks to write."""
    found: dict[Any, Any] = {}
    for part in parts(result):
        found |= values.fields(part.update if isinstance(part, Command) else part) or {}
    return found


def outcome(error: BaseException) -> Any:
    """Return the status of a task or a run that this error ended."""
    if isinstance(error, GraphInterrupt):
        return "interrupted"
    if isinstance(error, ParentCommand):
        return "left"
    # Otherwise a stream was closed early, a task was cancelled, or Ctrl-C was pressed.
    return "failed" if isinstance(error, Exception | SystemExit) else "stopped"


class LiveCall:
    """One call of a node's function or of a router."""

    def __init__(
        self, task: "LiveTask", record: Call, function: Function, given: Any, depth: int
    ) -> None:
        self.task, self.record, self.function, self.given = task, record, function, given
        self.held = values.fields(given)
        self.path_map: Any = None
        self._depth = depth
        self._prints = {k: values.fingerprint(v, depth) for k, v in (self.held or {}).items()}
        self.changed: dict[Any, Any] = {}  # keys of its input, with their new values

    def returned(self, result: Any) -> None:
        prints, depth = self._prints, self._depth
        self.changed = {
            key: value
            for key, value in (values.fields(self.given) or {}).items()
            if key not in prints or values.fingerprint(value, depth) != prints[key]
        }
        if self.changed and (kept := self._not_passed_on(result)):
            self.record["mutations"] = kept
        if self.function["optional"]:
            self._note_absent(None)

    def raised(self, error: BaseException) -> None:
        if type(error) is KeyError and error.args:
            self._note_absent(error.args[0], error)
        elif type(error) is AttributeError and error.obj is self.given:
            self._note_absent(error.name, error)

    def _note_absent(self, key: Any, error: BaseException | None = None) -> None:
        if self.held is None:
            return
        absent = [
            Absence(key=name, place=self.function["reads"][name], raised=False)
            for name in self.function["optional"]
            if name not in self.held and error is None
        ]
        if error and type(key) is str and key not in self.held:
            place = places.raised_at(error) or self.function["place"]
            absent.append(Absence(key=key, place=place, raised=True))
        if absent:
            self.record["absent"] = absent

    def _not_passed_on(self, result: Any) -> list[Mutation]:
        is_node = self.record is self.task.record
        returned = update(result) if is_node else {}
        routes = (gotos(result) or []) if is_node else parts(result)
        passed = [*returned.values(), *(go.arg for go in routes[:30] if isinstance(go, Send))]
        passed += [item for value in passed for item in _inside(value)]
        if any(value is self.given for value in passed):
            return []
        return [
            Mutation(
                key=plain(key),
                value=self.task.describe(value, plain(key)),
                in_place=key in (held := self.held or {}) and held[key] is value,
                shared=key in self.task.state and self.task.state[key] is value,
            )
            for key, value in self.changed.items()
            if key not in returned
            and (type(value) in values.ATOMS or not any(value is one for one in passed))
        ]


def _inside(value: Any) -> list[Any]:
    if values.base(value) in (list, tuple):
        return values.ends(value, 30, 30)
    return list((values.fields(value) or {}).values()) if (values.size(value) or 0) <= 100 else []


@dataclass(eq=False)
class LiveTask:
    record: Task
    job: Job
    graph: Known
    state: dict[str, Any]  # as its step began
    describe: Describer

    def __post_init__(self) -> None:
        self.node = self.graph.record["nodes"][self.job.name]
        self.calls: list[LiveCall] = []  # the node's, then its routers'
        self.wrote: list[tuple[str, Any, Write]] = []
        self._marks: list[int] = []  # how many writes there were as each router began
        self._result: Any = None

    def begin(self, given: Any, depth: int) -> LiveCall:
        record = self.record
        if self.calls:  # a retry: only its errors are kept of the attempt before
            earlier = [*record.get("retried", ()), *filter(None, [record.get("error")])]
            for name in ("error", "routes", "absent", "mutations", "goto", "dropped"):
                record.pop(name, None)  # type: ignore[misc]
            record["retried"] = earlier
        record["status"], self._marks = "stopped", []
        self.calls = [LiveCall(self, record, self.node, given, depth)]
        return self.calls[0]

    def begin_router(self, path_map: Any, given: Any, depth: int) -> LiveCall:
        route, router = Route(targets=[]), self.node["routers"][len(self._marks)]
        self.record.setdefault("routes", []).append(route)
        self._marks.append(len(self.job.writes))
        self.calls.append(call := LiveCall(self, route, router, given, depth))
        call.path_map = path_map
        return call

    def returned(self, result: Any) -> None:
        """The node's function has returned this, or a subgraph has handed it up."""
        record, self._result = self.record, result
        record["status"] = "done"
        self.calls[0].returned(result)
        if type(result) is not dict and (targets := gotos(result)) is not None:
            named = [go for go in targets if isinstance(go, str | Send)]
            record["goto"] = [plain(go.node if isinstance(go, Send) else go) for go in named]
            if others := [go for go in targets if not isinstance(go, str | Send)]:
                record["bad_goto"] = [self._typed(go) for go in others[:3]]
        keys = self.node["input"] if self.job.name == START else self.graph.record["keys"]
        asked = result if type(result) is dict else update(result)
        dropped = [] if "__root__" in keys else [key for key in asked if key not in keys]
        is_foreign = len(dropped) == len(asked) and values.declared(type(result)) is not None
        if dropped and is_foreign and not isinstance(result, Command) and self.job.name != START:
            record["bad_return"] = self._typed(result)  # such as a message, which is ignored
        elif dropped:
            record["dropped"] = [
                Entry(key=plain(key), value=self.describe(asked[key], plain(key)))
                for key in dropped[:20]
            ]

    def _typed(self, value: Any) -> Entry:
        return Entry(key=type(value).__name__, value=self.describe(value))

    def call_ends(self, call: LiveCall, result: Any, error: BaseException | None) -> None:
        record: Any = call.record
        if call is not self.calls[0]:
            if error is None:
                call.returned(result)
                self._routed(record, call.path_map, result)
            else:
                call.raised(error)
                record["raised"] = True
        elif error is not None:
            self._raised(call, error)

    def _raised(self, call: LiveCall, error: BaseException) -> None:
        record, had_returned = self.record, self.record["status"] == "done"
        if isinstance(error, ParentCommand) and not had_returned:
            self.returned(error.args[0])
        record["status"] = outcome(error)
        if record["status"] == "left":
            record.pop("dropped", None)  # its update is for the parent's keys
        if record["status"] != "failed":
            return
        record["error"] = places.failure(error)
        if not had_returned:
            call.raised(error)
        elif not self.job.writes and not self._marks and not _is_update(self._result):
            record["bad_return"] = self._typed(self._result)

    def _routed(self, route: Route, path_map: Any, result: Any) -> None:
        for value in parts(result):
            if isinstance(value, Send):
                route["targets"].append(plain(value.node))
            elif path_map and not _is_in(value, path_map):
                route["undeclared"], route["value"] = True, self.describe(value)
                return
            else:
                target = path_map[value] if path_map else value
                route["targets"] += [plain(target)] * isinstance(target, str)
                if not isinstance(value, str) or plain(value) != plain(target):
                    route.setdefault("value", self.describe(result))

    def close(self) -> None:
        """Fill in what the task wrote, and where it asked to go."""
        record, keys = self.record, self.graph.record["keys"]
        given = (self.calls[0].held if self.calls else None) or {}
        self.wrote = [
            (key, value, Write(key=key, value=self.describe(value, key)))
            for key, value in list(self.job.writes)
            if key in keys and keys[key]["kind"] != "managed"
        ]
        for key, value, write in self.wrote:
            if key not in given or given[key] is not value:
                continue
            if type(value) not in values.ATOMS or self._result is self.calls[0].given:
                write["same_object"] = True
        record["wrote"] = [write for _, _, write in self.wrote]
        record["hops"] = (
            record["hops"] if record["status"] == "saved" and record["hops"] else self._hops()
        )
        if record["status"] == "stopped" and isinstance(error := self.job.error(), Exception):
            record["status"], record["error"] = "failed", places.failure(error)

    def _hops(self) -> list[Hop]:
        """Say which goto, edge or router made each hop. They write in that order."""
        graph, hops = self.graph, []
        edges = graph.edges_from.get(self.job.name, set()).copy()
        for position, hop in reversed(list(self.job.hops(graph.hops, graph.record["nodes"]))):
            router = sum(mark <= position for mark in self._marks) - 1
            if hop["how"] == "edge" and router < 0 and hop["target"] in edges:
                edges.remove(hop["target"])
            elif hop["how"] != "list edge":
                if not self.calls and self.node["routers"]:
                    router = 0  # its writes come from a cache or a checkpoint
                if router >= 0:
                    hop["router"] = router
                if hop["how"] == "edge":
                    hop["how"] = "router" if router >= 0 else "goto"
            hops.append(hop)
        return hops[::-1]


def _is_update(result: Any) -> bool:
    is_listed = any(isinstance(part, Command) for part in parts(result))
    return result is None or is_listed or values.fields(result) is not None


def _is_in(value: Any, path_map: dict[Any, str]) -> bool:
    try:
        return value in path_map
    except TypeError:  # unhashable
        return False
