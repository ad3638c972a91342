"""Make the document from the recorder's records, and pick runs out of it."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lessonkit.course import shown
from lessonkit.errors import Problem
from lessonkit.record import secrets
from lessonkit.record.document import Document, Finding, Place, Run
from lessonkit.record.history import History
from lessonkit.traps import diagnose
from lessonkit.words import say


def where(place: Place, base: Path | None = None) -> str:
    if "cell" in place:
        cell = say("cell {cell}, line {line}", cell=place["cell"], line=place["line"])
        return f"{shown(place['file'], base)}, {cell}" if place["file"] else cell
    return f"{shown(place['file'], base)}:{place['line']}"


def hidden(records: list[Any]) -> list[str]:
    return [secret for record in records for secret in record.get("secrets", ())]


def _runs(records: list[Any]) -> list[Run]:
    """Return the runs in order. An edit from which no run went on goes to the run before it."""
    runs: dict[int, Run] = {r["run"]["id"]: r["run"] for r in records if "run" in r}
    taken = {e["id"] for r in runs.values() if "checkpoint" in r for e in r["checkpoint"]["edits"]}
    for number, edit in (record["edit"] for record in records if "edit" in record):
        if number in runs and edit["id"] not in taken:
            runs[number] = runs[number] | {
                "edits_after": [*runs[number].get("edits_after", ()), edit]
            }
    return [runs[number] for number in sorted(runs)]


class Explanation:
    """A document, with its index. With `base`, paths in its values are relative to that folder."""

    def __init__(
        self, records: list[Any], script: str = "", exit_code: int = 0, base: Path | None = None
    ) -> None:
        records = secrets.masked([r for r in records if "secrets" not in r], hidden(records))
        records = relative_to(records, base) if base else records
        ending = next((record["ending"] for record in records if "ending" in record), None)
        if ending and ending["unrecorded"]:
            raise Problem(
                say(
                    "the graph ran, but could not be recorded ({error}). The recorder is made "
                    "for langgraph 1.0 and later.",
                    error=ending["unrecorded"],
                )
            )
        graphs = {r["graph"]["id"]: r["graph"] for r in records if "graph" in r}
        runs = _runs(records)
        self.base, self.history = base, History(list(graphs.values()), runs)
        self.document = Document(
            script=script and shown(script, base),
            exit_code=exit_code,
            graphs=list(graphs.values()),
            runs=runs,
            findings=[
                f | {"file": shown(f["file"], base) if f["file"] else ""}
                for f in diagnose(self.history)
            ],
            ending=ending,
        )

    def runs(self, numbers: Sequence[int] = ()) -> list[tuple[int, Run]]:
        """Return the top-level runs with these numbers (default: all), counting from 1."""
        runs = dict(enumerate(self.history.top_runs, 1))
        for number in set(numbers) - set(runs):
            raise Problem(
                say(
                    "there is no run {number}. The number of runs is {runs}.",
                    number=number,
                    runs=len(runs),
                )
            )
        return [(number, runs[number]) for number in numbers or runs]

    def findings(self, numbers: Sequence[int] = ()) -> list[Finding]:
        """Return the findings of some runs, each mistake once."""
        ids, history = {run["id"] for _, run in self.runs(numbers)}, self.history
        found: dict[int, Finding] = {}
        for finding in self.document["findings"]:
            if history.top_run(history.runs[finding["run"]])["id"] in ids:
                found.setdefault(finding["mistake"], finding)
        return list(found.values())

    def only(self, numbers: Sequence[int]) -> Document:
        """Return the document with just these runs, and their subgraphs' runs."""
        ids = {run["id"] for _, run in self.runs(numbers)}
        runs = [run for run in self.document["runs"] if self.history.top_run(run)["id"] in ids]
        ids = {run["id"] for run in runs}
        return self.document | {
            "runs": runs,
            "findings": [f for f in self.document["findings"] if f["run"] in ids],
        }


def relative_to(records: list[Any], folder: Path) -> Any:
    """Make the values that are paths the same in every checkout, however long its own path."""
    prefix = f"{folder}{os.sep}"
    return secrets.rewritten(
        records,
        lambda text: text[len(prefix) :].replace(os.sep, "/") if text.startswith(prefix) else text,
    )


def as_json(
    explanation: Explanation, numbers: Sequence[int], stdout: bytes, records: list[Any]
) -> dict[str, Any]:
    """Return the document with each mistake once, and with what the script printed."""
    encoding = next((record["encoding"] for record in records if "encoding" in record), "utf-8")
    printed = secrets.masked(
        {"printed": stdout.decode(encoding, errors="replace")}, hidden(records)
    )
    return {
        **explanation.only(numbers),
        "findings": explanation.findings(numbers),
        "stdout": printed["printed"],
    }
