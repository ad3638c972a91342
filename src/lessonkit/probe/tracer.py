"""Record every graph run in this process: its steps, its tasks, and what started each."""

import functools
import itertools
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.runnables.config import var_child_runnable_config
from langchain_core.tracers.context import register_configure_hook
from langgraph.errors import GraphInterrupt, GraphRecursionError, ParentCommand
from langgraph.types import Command, Send

from . import internals, reducers, returns, signs, values
from .live import Call, LiveGraph, LiveRun, LiveTask, Pending, name_of
from .records import START, Cause, Hop, Route, Run, Step, Task, Unfilled, with_printed
from .source import caller

CLOSE_LOOKS = 50  # calls of each function whose input is searched deeply for changes


class Tracer(BaseCallbackHandler):
    """Hands `emit` a {"graph": Graph} per graph and a {"run": Run} per run, as each ends."""

    run_inline = True  # in async runs too: on the task's own time, not in a thread

    def __init__(
        self, emit: Callable[[dict[str, Any]], None], describe: Callable[[Any], Any]
    ) -> None:
        self.emit, self.describe = emit, describe
        self.untraced = ""
        self.printed = ""  # since the last run
        self._lock = threading.RLock()
        self._run_ids, self._task_ids = itertools.count(1), itertools.count(1)
        self._graphs: dict[internals.Wiring, LiveGraph] = {}
        self._runs: dict[UUID, LiveRun] = {}
        self._tasks: dict[str, LiveTask] = {}  # by namespace
        self._calls: dict[UUID, tuple[LiveTask, Call]] = {}
        self._threads: dict[Any, Pending] = {}
        self._looks: Counter[str] = Counter()

    def install(self) -> None:
        hooks = (self._entering, self._step_begins, self._step_ends, self._step_applied)
        internals.watch(*hooks, guard=self.guard)
        for name in ("on_chain_start", "on_chain_end", "on_chain_error"):
            setattr(self, name, self.guard(getattr(self, name)))
        # A default, unlike set(), also holds in the threads that the script starts.
        register_configure_hook(ContextVar("tracer", default=self), inheritable=True)

    def guard(self, hook: Callable) -> Callable:
        """Wrap a hook so that, should it fail, the tracing ends and the script goes on."""

        @functools.wraps(hook)
        def guarded(*args: Any, **kwargs: Any) -> None:
            with self._lock:
                try:
                    if not self.untraced:
                        hook(*args, **kwargs)
                except Exception as error:
                    self.untraced = values.error_line(error)

        return guarded

    def finish(self) -> None:
        for run_id in reversed(list(self._runs)):
            self._run_ends(run_id, GeneratorExit())

    def note_printed(self, text: str) -> None:
        metadata = (var_child_runnable_config.get() or {}).get("metadata", {})
        task = self._tasks.get(metadata.get(internals.NAMESPACE, ""))
        step = next((run.step for run in self._runs.values() if run.record["steps"]), None)
        if record := task.record if task else step:
            record["printed"] = with_printed(record["printed"], text)
        else:
            self.printed = with_printed(self.printed, text)

    # The step loop.

    def _entering(self, loop: Any) -> None:
        if internals.run_id(loop) in self._runs or not (wiring := internals.wiring_of(loop)):
            return
        if wiring not in self._graphs:
            self._graphs[wiring] = LiveGraph(wiring, len(self._graphs) + 1)
            self.emit({"graph": self._graphs[wiring].record()})
        parent = self._tasks.get(internals.namespace(loop))
        pending = self._threads.pop(internals.thread(loop), None) or Pending()
        record = Run(
            id=next(self._run_ids),
            graph=self._graphs[wiring].number,
            parent=parent.record["id"] if parent else None,
            resumes=pending.run,
            place=caller(),
            state=self._described(internals.state(loop, wiring.keys)),
            input=None,
            steps=[],
            status="",
            error="",
            unfilled=[],
            printed_before="" if parent else self.printed,
        )
        run = LiveRun(record, self._graphs[wiring], loop, pending)
        self._runs[internals.run_id(loop)] = run
        if parent:
            parent.children.append(run)
        else:
            self.printed = ""

    def _step_begins(self, loop: Any, has_tasks: bool) -> None:
        if not has_tasks or not (run := self._runs.get(internals.run_id(loop))):
            return
        run.step = Step(step=internals.position(loop)[0], tasks=[], state={}, printed="")
        senders = {node: iter(causes) for node, causes in run.pending.sends.items()}
        for task, sent in internals.tasks(loop):
            if task.name not in run.graph.wiring.nodes:  # a call of the functional API
                continue
            if task.name == START:  # new input cancels what an interrupt left pending
                run.pending = Pending(joins=run.pending.joins)
                run.record["resumes"] = None
            if sent:
                causes = list(itertools.islice(senders.get(task.name, ()), 1))
            else:
                causes = list(run.pending.nodes.get(task.name, ()))
                for join in _filled(run.pending, task.name):
                    causes += run.pending.joins[join]
            self._add_task(run, task, sent, causes)
        if run.tasks[0].record["node"] == START:
            run.record["input"] = run.step
        else:
            run.record["steps"].append(run.step)
        reducers.step_begins(run, internals.state(loop, run.graph.wiring.keys))

    def _add_task(self, run: LiveRun, task: Any, sent: bool, causes: list[Cause]) -> None:
        assert run.step
        record = Task(
            id=next(self._task_ids),
            node=task.name,
            status="unfinished",
            causes=causes,
            payload=self.describe(task.input) if sent else None,
            wrote={},
            commanded=False,
            goto=None,
            routes=[],
            hops=[],
            printed="",
            error="",
            signs=[],
        )
        run.tasks.append(LiveTask(record, run, task, sent))
        self._tasks[internals.namespace(task)] = run.tasks[-1]
        run.step["tasks"].append(record)

    def _add_error_handlers(self, run: LiveRun) -> None:
        """A node's error handler joins the step in which that node failed."""
        for task, _ in internals.tasks(run.loop):
            is_new = internals.namespace(task) not in self._tasks
            if is_new and task.name in run.graph.wiring.nodes:
                failed = [t.record for t in run.tasks if t.record["status"] == "failed"][-1:]
                causes = [Cause(how="error", node=t["node"], task=t["id"]) for t in failed]
                self._add_task(run, task, False, causes)

    def _step_ends(self, loop: Any) -> None:
        if run := self._runs.get(internals.run_id(loop)):
            pending = run.pending
            for task in run.tasks:  # what started this step's tasks is used up
                if not task.sent:
                    pending.nodes.pop(task.record["node"], None)
                    for join in _filled(pending, task.record["node"]):
                        del pending.joins[join]
            pending.sends = {}
            self._close_tasks(run, ask=True)
            pending.finished = {}
            reducers.step_ends(run)

    def _step_applied(self, loop: Any, error: BaseException | None) -> None:
        if (run := self._runs.get(internals.run_id(loop))) and run.step:
            if error is None or isinstance(error, GraphInterrupt):
                keys = {key: None for task in run.tasks for key, _ in task.wrote}
                keys |= signs.changed_in_place(run)
                after = internals.state(loop, keys)
                # A key with no reducer holds what was written, and that is described already.
                single = run.graph.wiring.single
                wrote = {
                    k: v for t in run.tasks for k, v in t.record["wrote"].items() if k in single
                }
                run.step["state"] = {
                    key: wrote[key] if key in wrote else self.describe(value)
                    for key, value in after.items()
                }
                reducers.step_applied(run, after)
            else:
                signs.step_failed(run, error)
            run.tasks = []

    def _close_tasks(self, run: LiveRun, *, ask: bool) -> None:
        """Fill in what the step's tasks did. With `ask`, their hops start the next step."""
        for task in run.tasks:
            record = task.record
            self._tasks.pop(internals.namespace(task.task), None)
            origin = record  # for a task that finished before an interrupt, its first record
            if record["status"] == "unfinished" and task.call is None and task.task.writes:
                record["status"] = "done" if record["node"] == START else "saved"
                origin = run.pending.finished.get(task.task.id, record)
                record["goto"], record["routes"] = origin["goto"], origin["routes"]
            for hop, detail in self._hops(task):
                record["hops"].append(hop)
                if ask and hop["target"] in run.graph.wiring.nodes:
                    _asked(run.pending, hop, detail).append(
                        Cause(how=hop["how"], node=record["node"], task=origin["id"])
                    )
            record["wrote"] = self._described(dict(task.wrote))
            if record["status"] == "done":
                run.pending.finished[task.task.id] = record
        signs.tasks_closed(run)

    def _hops(self, task: LiveTask) -> Iterator[tuple[Hop, Any]]:
        """Go through a task's writes, and say which goto, edge or router made each hop."""
        record, graph = task.record, task.run.graph
        gotos = returns.gotos(task.call.result) if task.call else record["goto"]
        claims: dict[str, list[tuple[str, int | None]]] = {}
        for target in gotos or ():
            if not isinstance(target, Send):
                claims.setdefault(name_of(target), []).append(("goto", None))
        for target in graph.edges_from.get(record["node"], ()):
            claims.setdefault(target, []).append(("edge", None))
        for index, route in enumerate(record["routes"]):
            for target in dict.fromkeys(route["targets"]):
                claims.setdefault(target, []).append(("router", index))
        routers = {
            id(go): n
            for n, call in enumerate(task.router_calls)
            for go in returns.parts(call.result)
        }
        unseen = ("router", 0) if graph.wiring.routers.get(record["node"]) else ("goto", None)
        for what, name, detail in internals.writes(task.task, graph.wiring.keys):
            if what == "state":
                task.wrote.append((name, detail))
            elif what == "next":
                how, router = claims[name].pop(0) if claims.get(name) else unseen
                yield Hop(how=how, target=name, router=router), None
            else:
                router = routers.get(id(detail), None if task.call else unseen[1])
                yield Hop(how=what, target=name, router=router if what == "Send" else None), detail

    def _run_ends(self, run_id: UUID, error: BaseException | None) -> None:
        run = self._runs.pop(run_id)
        self._close_tasks(run, ask=False)
        record = run.record
        if error is None:
            done = internals.position(run.loop)[1] == "done"
            record["status"] = "done" if done else "interrupted"
        elif isinstance(error, GraphRecursionError) and not run.tasks:
            record["status"] = "out of steps"
        else:
            record["status"], record["error"] = _outcome(error)
        for (sources, target), arrived in run.pending.joins.items():
            if (sources, target) not in _filled(run.pending, target):
                unfilled = Unfilled(sources=sources.split("+"), target=target, arrived=arrived)
                record["unfilled"].append(unfilled)
        if (thread := internals.thread(run.loop)) is not None:
            run.pending.run = record["id"]
            self._threads[thread] = run.pending
        self.emit({"run": record})

    def _described(self, state: dict[str, Any]) -> dict[str, Any]:
        return {key: self.describe(value) for key, value in state.items()}

    # LangChain's callbacks.

    def on_chain_start(self, serialized: Any, inputs: Any, *, run_id: UUID, **about: Any) -> None:
        namespace = (about.get("metadata") or {}).get(internals.NAMESPACE, "")
        if namespace not in self._tasks and (run := self._runs.get(about["parent_run_id"])):
            self._add_error_handlers(run)
        if (task := self._tasks.get(namespace)) is None:
            return
        caller_task, caller_call = self._calls.get(about["parent_run_id"], (None, None))
        if about["parent_run_id"] == internals.run_id(task.run.loop):  # the task, or its retry
            task.call = call = self._begin(task.part, inputs)
            task.router_calls, task.record["routes"], task.record["error"] = [], [], ""
        elif task.call and caller_task is task and caller_call is task.call:
            routers = task.run.graph.wiring.routers.get(task.record["node"], [])
            router = next(iter(routers[len(task.router_calls) :]), None)
            if not router or router.name != about.get("name") or "seq:step:1" in about["tags"]:
                return
            task.call.end()
            call = self._begin(router, inputs)
            task.router_calls.append(call)
        else:
            return
        self._calls[run_id] = task, call

    def _begin(self, part: internals.Part, inputs: Any) -> Call:
        self._looks[part.name] += 1
        return Call.begin(part, inputs, 3 if self._looks[part.name] <= CLOSE_LOOKS else 0)

    def on_chain_end(self, outputs: Any, *, run_id: UUID, **_: Any) -> None:
        if run_id in self._runs:
            self._run_ends(run_id, None)
        elif run_id in self._calls:
            task, call = self._calls.pop(run_id)
            call.end()
            call.result = outputs
            if call is task.call:
                _returned(task.record, outputs)
            else:
                task.record["routes"].append(_route(call))

    def on_chain_error(self, error: BaseException, *, run_id: UUID, **_: Any) -> None:
        if run_id in self._runs:
            self._run_ends(run_id, error)
        elif run_id in self._calls:
            task, call = self._calls.pop(run_id)
            call.end()
            call.error = error
            if isinstance(error, ParentCommand):
                call.result = error.args[0]
                _returned(task.record, call.result)
                if not task.children:  # a subgraph's Command is its parent task's result
                    task.record["status"] = "left"
            elif call is task.call:
                status, task.record["error"] = _outcome(error)
                task.record["status"] = "unfinished" if status == "stopped" else status


def _filled(pending: Pending, node: str) -> list[tuple[str, str]]:
    """Return the list edges into a node at which every source has arrived."""
    return [
        (sources, target)
        for (sources, target), arrived in pending.joins.items()
        if target == node and {cause["node"] for cause in arrived} >= set(sources.split("+"))
    ]


def _asked(pending: Pending, hop: Hop, sources: str) -> list[Cause]:
    if hop["how"] == "list edge":
        return pending.joins.setdefault((sources, hop["target"]), [])
    return (pending.sends if hop["how"] == "Send" else pending.nodes).setdefault(hop["target"], [])


def _returned(record: Task, result: Any) -> None:
    gotos = returns.gotos(result)
    record["status"] = "done"
    record["commanded"] = any(isinstance(part, Command) for part in returns.parts(result))
    if gotos is not None:
        record["goto"] = [name_of(go.node if isinstance(go, Send) else go) for go in gotos]


def _route(call: Call) -> Route:
    targets = []
    for value in returns.parts(call.result):
        if isinstance(value, Send):
            targets.append(name_of(value.node))
        elif not call.part.hints:
            targets.append(name_of(value))
        elif returns.is_mapped(value, call.part.hints):
            targets.append(name_of(call.part.hints[value]))
    return Route(value=values.preview(call.result), targets=targets)


def _outcome(error: BaseException) -> tuple[str, str]:
    if isinstance(error, GraphInterrupt):
        return "interrupted", ", ".join(values.preview(stop.value) for stop in error.args[0])
    if isinstance(error, ParentCommand):
        return "left", ""
    if not isinstance(error, Exception):  # a stream closed early, a cancellation, Ctrl-C
        return "stopped", ""
    return "failed", values.error_line(error)
