"""What probe/trial.py saw of one answer, arranged for the rubric."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from lessonkit.probe.records import START, Failure, Graph, Place, Run, Task
from lessonkit.trace import Trace, tasks_of
from lessonkit.traps import diagnose
from lessonkit.traps.finding import Finding

COLLECT, SCAN, CARD = "collect_files", "scan_file", "make_card"
SWAPS = ("alpha.py kept", "beta.py kept", "gamma ray.py kept")
FOLDERS = {
    "mini_repo": "mini_repo",
    "one file": "a folder with one file",
    "three files": "a folder with 3 Python files among others",
    "the same again": "a second folder with the same 3 files",
    **dict.fromkeys(SWAPS, "a folder with the same 3 names and other lengths"),
    "many files": "a folder with 33 files, one of them empty",
    "empty": "an empty folder",
    "no Python files": "a folder with no Python files",
    "missing": "a folder that does not exist",
    "without defer": "mini_repo without defer",
}
WITH_FILES = ("mini_repo", "one file", "three files", "the same again", *SWAPS, "many files")
WITHOUT_FILES = ("empty", "no Python files", "missing")


@dataclass(frozen=True)
class Miss:
    expected: str
    happened: str
    hint: str
    place: Place | None = None


class Crashed(Exception):
    """A rule needs a trial that ended in an error."""

    def __init__(self, trial: "Trial") -> None:
        self.trial = trial


class Untried(Exception):
    """A rule cannot be tried until an earlier one is met."""


@dataclass
class Trial:
    """One run of the answer's graph."""

    name: str
    files: list[str]
    error: Failure | None
    result: dict[str, Any]
    run: Run | None
    findings: list[Finding]  # what `explain` would say of it

    @property
    def on(self) -> str:
        return f"On {FOLDERS[self.name]}"

    def tasks(self, node: str | None = None) -> list[Task]:
        every = [task for task in tasks_of(self.run) if task["node"] != START] if self.run else []
        return [task for task in every if node in (None, task["node"])]

    def path(self) -> str:
        steps = self.run["steps"] if self.run else []
        names = [" + ".join(dict.fromkeys(t["node"] for t in step["tasks"])) for step in steps]
        return " → ".join(names)

    def summary(self) -> list[Task]:
        """Return the tasks of the summary branch: what the collector led to, bar scans and card."""
        reached = {task["id"] for task in self.tasks(COLLECT)}
        branch = []
        for task in self.tasks():
            if task["node"] not in (SCAN, CARD) and any(
                c["task"] in reached for c in task["causes"]
            ):
                reached.add(task["id"])
                branch.append(task)
        return branch

    def scan_of(self, file: str) -> list[Task]:
        """Return the scans whose payload names this file, other than in a list of files."""
        stem = file.removesuffix(".py")
        return [
            task
            for task in self.tasks(SCAN)
            if any(stem in value for value in payload(task).values() if not value.startswith("["))
        ]


class Evidence:
    def __init__(self, records: list[dict[str, Any]]) -> None:
        self.facts = {key: value for record in records for key, value in record.items()}
        self.trace = trace = Trace(records)
        runs, findings = {run["id"]: run for run in trace.runs}, diagnose(trace)
        self.trials = {
            trial["name"]: Trial(
                **trial | {"run": runs.get(trial["run"])},
                findings=[f for f in findings if trace.run[f.task]["id"] == trial["run"]],
            )
            for trial in (record["trial"] for record in records if "trial" in record)
        }

    @property
    def graph(self) -> Graph:
        """Return the answer's own graph. A failed run reports it too."""
        run = self.trials["mini_repo"].run
        return self.trace.graph(run) if run else Graph(id=0, nodes={}, edges=[])

    def finished(self, *names: str) -> Iterator[Trial]:
        """Yield these trials, and stop the rule that asks at the first one that did not finish."""
        for name in names:
            if name not in self.trials:
                raise Untried
            if self.trials[name].error:
                raise Crashed(self.trials[name])
            yield self.trials[name]

    def place(self, node: str) -> Place | None:
        return self.graph["nodes"][node]["place"] if node in self.graph["nodes"] else None


def times(number: int) -> str:
    return {0: "never ran", 1: "ran once", 2: "ran twice"}.get(number, f"ran {number} times")


def payload(task: Task) -> dict[str, str]:
    """Return a Send's payload by key. The parts of one with no keys are numbered."""
    given: Any = task["payload"] or {}
    if isinstance(given, dict):
        return given
    return {str(n): part for n, part in enumerate(given if isinstance(given, list) else [given])}


def written(tasks: list[Task], key: str = "findings") -> list[str]:
    """Return the items that these tasks wrote to a key. A value that is no list is one item."""
    items: list[str] = []
    for value in (task["wrote"][key] for task in tasks if key in task["wrote"]):
        items += (
            value if isinstance(value, list) else [str(value)] * (value not in ({}, "None", "''"))
        )
    return items


def differs(one: str, twin: str, other: str) -> bool:
    """Does `other` differ from `one`? What differs in the twin too, such as a time, is noise."""
    if one == twin:
        return other != one
    words, twin_words, other_words = (Counter(re.findall(r"\w+", t)) for t in (one, twin, other))
    return bool((words & twin_words) - other_words) or words.total() != other_words.total()
