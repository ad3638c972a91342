"""Follow one run from step to step."""

import itertools
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from langgraph.types import Command, Send

from lessonkit.record import internals, places, secrets, tasks
from lessonkit.record.changes import Before
from lessonkit.record.describe import Describer
from lessonkit.record.document import (
    START,
    Cause,
    Change,
    Checkpoint,
    Edit,
    Entry,
    Hop,
    Run,
    Step,
    Task,
    Unfilled,
    Write,
)
from lessonkit.record.graphs import Known
from lessonkit.record.internals import Job, Loop, plain
from lessonkit.record.pending import Pending, Saved
from lessonkit.record.tasks import LiveTask

CLOSE_LOOKS = 50  # steps of a run, and calls of a function, that are searched deeply for changes


@dataclass
class Shared:
    """What the runs of one recorder have in common."""

    describe: Describer = field(default_factory=Describer)
    run_ids: "itertools.count[int]" = field(default_factory=lambda: itertools.count(1))
    task_ids: "itertools.count[int]" = field(default_factory=lambda: itertools.count(1))
    checkpoints: dict[str, Saved] = field(default_factory=dict)


class LiveRun:
    def __init__(self, loop: Loop, graph: Known, parent: int | None, shared: Shared) -> None:
        """Begin with the checkpoint loaded, and the input not yet taken."""
        self.loop, self.graph, self._shared = loop, graph, shared
        self.tasks: list[LiveTask] = []  # of a step that has not ended
        self._before: Before | None = None
        self._calls: Counter[str] = Counter()
        self.record = Run(
            id=next(shared.run_ids),
            graph=graph.record["id"],
            parent=parent,
            place=places.caller(),
            state={},
            input=None,
            steps=[],
            status="stopped",
            next=[],
            unfilled=[],
        )
        self._loaded, step = loop.position()
        self._saved = saved = shared.checkpoints.get(self._loaded) or Saved(
            Pending(), None, step - 1
        )
        self.pending = (
            saved.pending if saved.graph and saved.graph.hops == graph.hops else Pending()
        )
        self._begun = saved.begun
        if loop.thread is not None:
            self.record["thread"] = loop.thread
        if not loop.is_new:
            is_paused = saved.paused or bool(loop.was_interrupted)
            self.record["checkpoint"] = Checkpoint(
                run=saved.run,
                step=saved.step,
                forked=saved.forked or saved.has_child,
                paused_at=loop.channels.due(graph.hops) if is_paused else [],
                edits=list(saved.edits),
            )

    def input_taken(self) -> None:
        loop, record, describe = self.loop, self.record, self._shared.describe
        held = loop.channels.values(self.graph.stored)
        record["state"] = {k: Change(how="same", value=describe(v, k)) for k, v in held.items()}
        hops = self.graph.hops
        if START in loop.channels.due(hops):  # new input cancels what was due
            self.pending = self.pending.only(loop.channels.held(hops), loop.channels.arrived(hops))
        if isinstance(command := loop.input, Command):
            self._commanded(command)
        if loop.position()[0] != self._loaded:
            self._save(self._saved.run, self._saved.step)
        elif loop.thread is not None:
            self._saved.pending, self._saved.graph = self.pending, self.graph
            self._shared.checkpoints[self._loaded] = self._saved

    def _commanded(self, command: Command) -> None:
        record, describe = self.record, self._shared.describe
        if command.resume is not None:
            # The answer to "What is your password?" is as secret as one.
            asked = [q["value"] for task in self._begun.values() for q in task.get("questions", ())]
            is_secret = re.search(secrets.WORD, str(asked), re.IGNORECASE)
            record["resume"] = Entry(
                key="", value=describe(command.resume, "secret" if is_secret else "")
            )
        if "checkpoint" in record and (update := tasks.update(command)):
            wrote = [Write(key=plain(k), value=describe(v, plain(k))) for k, v in update.items()]
            edit = Edit(id=0, how="input", node="", wrote=wrote, place=record["place"])
            record["checkpoint"]["edits"].append(edit)
        self.pending = self.pending.plus(
            (
                Hop(how="Send", target=plain(go.node))
                if isinstance(go, Send)
                else Hop(how="goto", target=plain(go)),
                Cause(how="input", node="", task=0),
            )
            for go in tasks.gotos(command) or ()
        )

    def _save(self, run: int | None, step: int) -> None:
        if self.loop.thread is not None:
            self._saved.has_child = True
            self._saved = Saved(self.pending, run, step, self.graph)
            self._shared.checkpoints[self.loop.position()[0]] = self._saved

    def depth(self, name: str) -> int:
        """Return how deep to look for what this call of a function changes in its input."""
        self._calls[name] += 1
        return 3 if self._calls[name] <= CLOSE_LOOKS else 0

    def last_step(self) -> Step | None:
        """Return the latest step of which anything has run."""
        steps = [self.record["input"], *self.record["steps"][-2:]]
        return next((s for s in reversed(steps) if s and _has_begun(s)), None)

    def step_begins(self) -> None:
        graph, steps = self.graph, self.record["steps"]
        depth = 2 if len(steps) < CLOSE_LOOKS else 0
        self._before = Before(self.loop.channels, graph.stored, depth)
        step = Step(step=self.loop.position()[1], tasks=[], state={})
        jobs = [job for job in self.loop.tasks() if job.name in graph.record["nodes"]]
        if jobs[0].name == START:
            self.record["input"] = step
        else:
            steps.append(step)
        self._step, senders = step, {n: iter(causes) for n, causes in self.pending.sends.items()}
        for job in jobs:
            sent = itertools.islice(senders.get(job.name, ()), 1)
            self.add_task(
                job, list(sent) if job.sent else self.pending.causes(graph.record, job.name)
            )

    def add_task(self, job: Job, causes: list[Cause]) -> LiveTask:
        assert self._before
        number, describe = next(self._shared.task_ids), self._shared.describe
        record = Task(
            id=number, node=job.name, status="not started", causes=causes, wrote=[], hops=[]
        )
        earlier = self._begun.get(job.id)
        if job.sent:
            record["payload"] = describe(job.input, f"Send {job.name}.")
        if job.writes:
            record["status"], record["hops"] = "saved", earlier["hops"] if earlier else []
        elif job.id in self.loop.was_interrupted or (earlier and not self._saved.has_child):
            record["again"] = True
        self.tasks.append(task := LiveTask(record, job, self.graph, self._before.values, describe))
        self._step["tasks"].append(record)
        return task

    def step_ends(self) -> None:
        """The tasks have run, and their writes are about to be applied."""
        assert self._before
        self._before.look()
        asked = []
        for task in self.tasks:
            record = task.record
            if record["status"] == "not started":
                record["status"] = "cached"
            task.close()
            # What a task did before an interrupt belongs to the run in which it did it.
            origin = self._begun.get(task.job.id, record) if record["status"] == "saved" else record
            asked += [
                (hop, Cause(how=hop["how"], node=record["node"], task=origin["id"]))
                for hop in record["hops"]
            ]
        ran = [task.job.name for task in self.tasks if not task.job.sent]
        self.pending = self.pending.after(self.graph.record, ran).plus(asked)

    def step_applied(self) -> None:
        assert self._before
        self._step["state"] = self._before.changes(self.tasks, self._shared.describe)
        for task in self.tasks:
            task.calls.clear()  # they point back at it, and would keep the state alive
        self.tasks, self._begun = [], {}
        self._save(self.record["id"], self._step["step"])

    def ends(self, error: BaseException | None) -> Run:
        status = self.loop.status() if error is None else tasks.outcome(error)
        record = self.as_it_stands(status)
        if status == "failed" and error:
            record["error"] = places.failure(error)
            refused = internals.refused_write(error)
            for task in self.tasks if refused else ():
                for key, value, write in task.wrote:
                    if refused and key == refused[0] and value is refused[1]:
                        write["refused"] = True
        if status == "interrupted" and record["parent"] is None and self.tasks and self._before:
            # The caller is shown the state with the finished tasks' writes in it.
            self._step["state"] = self._before.changes(self.tasks, self._shared.describe)
        if self.loop.thread is not None:
            ran = [t for t in self.tasks if t.record["status"] not in ("not started", "saved")]
            saved = self._saved
            saved.run, saved.edits, saved.forked = record["id"], (), False
            saved.paused = status == "interrupted"
            saved.begun = self._begun | {task.job.id: task.record for task in ran}
        for task in self.tasks:
            task.calls.clear()
        return record

    def as_it_stands(self, status: Any) -> Run:
        """Return the record, as it would be if the run ended now."""
        for task in self.tasks:
            task.close()
        graph, channels = self.graph, self.loop.channels
        record: Run = self.record | {"status": status}
        record["steps"] = [step for step in record["steps"] if _has_begun(step)]
        unfinished = [t.job.name for t in self.tasks if t.record["status"] not in ("done", "saved")]
        record["next"] = unfinished if self.tasks else channels.due(graph.hops)
        record["unfilled"] = [
            Unfilled(edge=index, arrived=self.pending.joins.get(index, []), missing=missing)
            for index, came in channels.arrived(graph.hops).items()
            if came
            and (missing := [n for n in graph.record["edges"][index]["sources"] if n not in came])
        ]
        return record


def _has_begun(step: Step) -> bool:
    return any(task["status"] != "not started" for task in step["tasks"])
