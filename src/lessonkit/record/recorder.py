"""The one recorder. LangGraph is watched while some Recording is open, and at no other time."""

import functools
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lessonkit.record import internals, places
from lessonkit.record.document import Cause, Edit, Entry, Failure, Question, Write
from lessonkit.record.graphs import Graphs
from lessonkit.record.internals import Channels, Job, Loop
from lessonkit.record.pending import Pending, Saved
from lessonkit.record.recording import Recording, in_context, listen_to_stdout, with_printed
from lessonkit.record.runs import LiveRun, Shared
from lessonkit.record.tasks import LiveCall, LiveTask, outcome

_lock = threading.RLock()
_recorder: "Recorder | None" = None


def start(recording: Recording) -> None:
    global _recorder
    with _lock:
        _recorder = _recorder or Recorder()
        _recorder.recordings.append(recording)
        in_context.set((*in_context.get(), recording))


def stop(recording: Recording, crash: Failure | None) -> None:
    global _recorder
    with _lock:
        assert _recorder
        _recorder.let_go(recording)
        _recorder.recordings.remove(recording)
        in_context.set(tuple(one for one in in_context.get() if one is not recording))
        if not _recorder.recordings:
            _recorder.close()
            _recorder = None
    recording.ends(crash)


def hook(method: Callable) -> Callable:
    """Should a hook fail, the recording ends and the script goes on."""

    @functools.wraps(method)
    def guarded(*args: Any, **kwargs: Any) -> Any:
        with _lock:
            if _recorder is None or _recorder.has_failed:
                return None
            try:
                return method(*args, **kwargs)
            except Exception as error:
                _recorder.has_failed = True
                for recording in _recorder.recordings:
                    recording.unrecorded = "{type}: {message}".format(**places.failure(error))

    return guarded


class Recorder:
    def __init__(self) -> None:
        self.recordings: list[Recording] = []
        self.has_failed = False
        self._graphs, self._shared = Graphs(), Shared()
        self._runs: dict[int, LiveRun] = {}  # by their loops
        self._hearers: dict[LiveRun, list[Recording]] = {}
        self._tasks: dict[str, tuple[LiveRun, LiveTask]] = {}
        self._edits: dict[str, list[tuple[Edit, Job]]] = {}  # under way, by checkpoint
        self._undo = [internals.watch(self, hook), listen_to_stdout(self.printed)]

    def close(self) -> None:
        for undo in self._undo:
            undo()
        for live in (self._runs, self._hearers, self._tasks):
            live.clear()

    def _listening(self) -> list[Recording]:
        """Return the recordings that the running code is inside of.

        A thread does not inherit its starter's context, so one with none counts for them all.
        """
        inside, thread = in_context.get(), threading.get_ident()
        has_block = any(not one.hears_all for one in inside)
        return [
            one
            for one in self.recordings
            if one.hears_all or one in inside or (not has_block and one.thread != thread)
        ]

    @hook
    def let_go(self, recording: Recording) -> None:
        """Hand a recording that ends the runs that have not."""
        for run, hearers in reversed(self._hearers.items()):
            if recording in hearers:
                hearers.remove(recording)
                recording.run_ends(run.as_it_stands("stopped"), self._shared.describe.secrets)

    # Building.

    def built(self, builder: Any, call: tuple[Any, ...]) -> None:
        self._graphs.built(builder, call)

    def compiled(self, graph: Any) -> None:
        for recording in self._listening():
            recording.graph(self._graphs.describe(graph, read=False).record)

    # Runs and steps.

    def run_begins(self, key: int, loop: Loop) -> None:
        outer, parent = self._tasks.get(loop.parent_task, (None, None))
        hearers = [*dict.fromkeys([*(self._hearers[outer] if outer else ()), *self._listening()])]
        if not hearers:
            return
        graph = self._graphs.describe(loop.graph, read=True)
        self._shared.describe.hidden_keys |= graph.hidden
        run = self._runs[key] = LiveRun(
            loop, graph, parent.record["id"] if parent else None, self._shared
        )
        self._hearers[run] = hearers
        for recording in hearers:
            recording.graph(graph.record)

    def input_taken(self, key: int, _: Any, error: BaseException | None) -> None:
        if (run := self._runs.get(key)) and error:  # LangGraph refused it, and nothing will run
            del self._hearers[self._runs.pop(key)]
        elif run:
            run.input_taken()
            for recording in self._hearers[run] if run.record["parent"] is None else ():
                recording.run_begins(run.record)

    def step_begins(self, key: int, has_tasks: bool, _: Any) -> None:
        if has_tasks and (run := self._runs.get(key)):
            run.step_begins()
            for task in run.tasks:
                self._follow(run, task)

    def _follow(self, run: LiveRun, task: LiveTask) -> None:
        self._tasks[task.job.id] = run, task
        run.loop.watch(task.job, self)

    def handler_added(self, failed_id: str, job: Job) -> None:
        """A node's error handler joins the step in which that node failed."""
        if failed_id in self._tasks:
            run, failed = self._tasks[failed_id]
            cause = Cause(how="error", node=failed.job.name, task=failed.record["id"])
            self._follow(run, run.add_task(job, [cause]))

    def step_ends(self, key: int) -> None:
        if run := self._runs.get(key):
            self._place_prints(run)
            run.step_ends()

    def step_applied(self, key: int, _: Any, error: BaseException | None) -> None:
        if (run := self._runs.get(key)) and (error is None or outcome(error) == "interrupted"):
            self._forget_tasks(run)
            run.step_applied()

    def _forget_tasks(self, run: LiveRun) -> None:
        for task in run.tasks:
            self._tasks.pop(task.job.id, None)

    @hook
    def run_ends(self, key: int, error: BaseException | None) -> None:
        if run := self._runs.pop(key, None):
            self._forget_tasks(run)
            record = run.ends(error)
            for recording in self._hearers.pop(run):
                recording.run_ends(record, self._shared.describe.secrets)

    # Tasks.

    @hook
    def task_begins(self, task_id: str, given: Any) -> LiveCall | None:
        if task_id not in self._tasks:
            return None
        run, task = self._tasks[task_id]
        self._place_prints(run)
        return task.begin(given, run.depth(task.job.name))

    @hook
    def task_returned(self, task_id: str, result: Any) -> None:
        if task_id in self._tasks:
            self._tasks[task_id][1].returned(result)

    @hook
    def router_begins(self, path_map: Any, task_id: str, given: Any) -> LiveCall | None:
        if task_id not in self._tasks:
            return None
        run, task = self._tasks[task_id]
        return task.begin_router(path_map, given, run.depth(f"{task.job.name} →"))

    @hook
    def call_ends(self, call: LiveCall | None, result: Any, error: BaseException | None) -> None:
        if call and call in call.task.calls:
            call.task.call_ends(call, result, error)

    def asked(self, task_id: str, value: Any) -> None:
        if task_id in self._tasks:
            question = Question(value=self._shared.describe(value), place=places.caller())
            self._tasks[task_id][1].record.setdefault("questions", []).append(question)

    # Prints.

    @hook
    def printed(self, text: str) -> None:
        if (task_id := internals.task_id()) in self._tasks:
            record = self._tasks[task_id][1].record
            record["printed"] = with_printed(record.get("printed", ""), text)
        else:
            for recording in self._listening():
                recording.printed = with_printed(recording.printed, text)

    def _place_prints(self, run: LiveRun) -> None:
        """A run goes on. So what was printed since it last did came between two of its steps."""
        texts = [recording.printed for recording in self._hearers[run]]
        if any(texts) and run.record["parent"] is None and (step := run.last_step()):
            step["printed"] = with_printed(step.get("printed", ""), max(texts, key=len))
            for recording in self._hearers[run]:
                recording.printed = ""

    # update_state.

    def edit_begins(self, checkpoint: str, jobs: list[Job]) -> None:
        self._edits[checkpoint] = []
        for job in jobs:
            wrote = [
                Write(key=key, value=self._shared.describe(value, key))
                for key, value in job.values()
            ]
            edit = Edit(
                id=next(self._shared.task_ids),
                how="edit",
                node=job.name,
                wrote=wrote,
                place=places.caller(),
            )
            self._edits[checkpoint].append((edit, job))

    def edit_saved(self, old: str, new: str, channels: Channels | None) -> None:
        edits, checkpoints = self._edits.pop(old, []), self._shared.checkpoints
        saved = checkpoints.get(old) or Saved(Pending(), None, -1)
        pending = saved.pending
        if channels and (graph := saved.graph) and channels.has(graph.hops):
            for edit, _ in edits:
                keys = [write["key"] for write in edit["wrote"] if write["key"] in graph.stored]
                edit["became"] = [
                    Entry(key=key, value=self._shared.describe(value, key))
                    for key, value in channels.values(keys).items()
                ]
            deferred = {name for name, node in graph.record["nodes"].items() if node["deferred"]}
            pending = pending.only(
                channels.held(graph.hops) & deferred, channels.arrived(graph.hops)
            )
            pending = pending.plus(
                (hop, Cause(how="edit", node=job.name, task=0))
                for _, job in edits
                for _, hop in job.hops(graph.hops, graph.record["nodes"])
            )
        checkpoints[new] = replace(
            saved,
            pending=pending,
            edits=(*saved.edits, *(edit for edit, _ in edits)),
            forked=saved.forked or saved.has_child,
            has_child=False,
            begun={},
        )
        saved.has_child = True
        for recording in self._listening() if saved.run else ():
            for edit, _ in edits:
                recording.edited(saved.run or 0, edit, self._shared.describe.secrets)
