"""Turn what happened to an answer into marks, each miss with its line and its hint."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from lessonkit.course import shown
from lessonkit.errors import Problem
from lessonkit.grade import slips
from lessonkit.grade.exercise import Exercise
from lessonkit.grade.job import Outcome
from lessonkit.grade.submissions import Submission
from lessonkit.record.document import Ending, Failure, Finding, Place
from lessonkit.record.history import steps_of
from lessonkit.report import phrases
from lessonkit.report.assemble import Explanation, relative_to, where
from lessonkit.report.timeline import see_also
from lessonkit.run.runner import Result
from lessonkit.traps import RULES
from lessonkit.words import last_line, say

# Errors in a check's own lines.
ALWAYS_A_BUG = ("NameError", "UnboundLocalError", "ImportError", "ModuleNotFoundError")
FROM_A_WRONG_RESULT = ("KeyError", "IndexError", "AttributeError", "TypeError", "ValueError")


@dataclass(frozen=True)
class Miss:
    happened: str
    hint: str
    place: Place | None = None
    on: str = ""  # the input that was tried
    kind: Literal["miss", "crash", "gap"] = "miss"
    traps: list[Finding] = field(default_factory=list)
    run: int | None = None
    error: str = ""  # the type of what was raised
    is_explained: bool = False  # a trap is why it was raised


@dataclass(frozen=True)
class Mark:
    name: str  # of the check's function
    title: str
    # untried: the same mistake stopped an earlier check, or the answer never got this far.
    status: Literal["passed", "failed", "untried", "broken"]
    miss: Miss | None = None


@dataclass(frozen=True)
class Grade:
    exercise: Exercise
    submission: Submission
    marks: list[Mark]
    first: Miss | None = None  # the first thing to fix
    explanation: Explanation | None = None  # of the runs that the misses are about

    @property
    def score(self) -> int:
        return sum(mark.status == "passed" for mark in self.marks)

    @property
    def out_of(self) -> int:
        return sum(mark.status != "broken" for mark in self.marks)

    @property
    def passed(self) -> bool:
        return self.score == len(self.marks)


def ungraded(exercise: Exercise, submission: Submission, why: Miss) -> Grade:
    marks = [Mark(name, title, "untried", why) for name, title in exercise.titles.items()]
    return Grade(exercise, submission, marks, why)


def outcomes(result: Result) -> dict[str, Outcome]:
    return {r["outcome"]["check"]: r["outcome"] for r in result.records if "outcome" in r}


class Marker:
    """Marks one answer. `model` is how the solution fared, if it was tried."""

    def __init__(
        self, exercise: Exercise, submission: Submission, result: Result, model: dict[str, Outcome]
    ) -> None:
        self.exercise, self.submission, self.result, self.model = (
            exercise,
            submission,
            result,
            model,
        )
        self.facts = {key: value for record in result.records for key, value in record.items()}
        self.outcomes = outcomes(result)

    def grade(self) -> Grade:
        if "checks.py" not in self.outcomes and not self.result.stopped:
            reason = last_line(self.result.stderr)
            raise Problem(
                say(
                    "the grader could not start ({reason}). Install requirements.txt.",
                    reason=reason,
                )
            )
        if "error" in self.outcomes.get("checks.py", ()):
            raise Problem(self._broken(self.outcomes["checks.py"]).happened)
        if "error" in self.outcomes.get("", ()):
            return ungraded(self.exercise, self.submission, self._miss(self.outcomes[""]))
        marks: list[Mark] = []
        for name, title in self.exercise.titles.items():
            outcome = self.outcomes.get(name)
            if outcome and outcome["result"] == "passed":
                marks.append(Mark(name, title, "passed"))
            elif outcome and self._is_broken(outcome):
                marks.append(Mark(name, title, "broken", self._broken(outcome)))
            else:
                miss = self._miss(outcome) if outcome else self._unfinished()
                is_told = any(mark.miss and _is_same(mark.miss, miss) for mark in marks)
                marks.append(Mark(name, title, "untried" if is_told else "failed", miss))
        misses = [mark.miss for mark in marks if mark.miss and mark.status != "broken"]
        if misses and (
            errors := [r["cell_error"] for r in self.result.records if "cell_error" in r]
        ):
            misses.insert(0, self._crash(errors[0], importing=True))
        # A crash comes first, unless a trap explains it: an earlier check may then hold the cause.
        crashes = [miss for miss in misses if miss.kind != "miss" and not miss.is_explained]
        first = next(iter(crashes + misses), None)
        return Grade(
            self.exercise, self.submission, marks, first, self.explanation if misses else None
        )

    @cached_property
    def explanation(self) -> Explanation:
        ending = Ending(printed="", crash=None, unrecorded="")  # the marks say how it ended
        records = [*_with_files(self.result.records, self._as_known), {"ending": ending}]
        return Explanation(relative_to(records, Path(self.facts.get("workspace", "."))))

    def _as_known(self, file: str) -> str:
        """Return the name by which the student knows a file of the scratch copy."""
        folder, name = os.path.split(file)
        if folder != self.facts.get("home"):
            return file
        answer = self.submission.file
        return (
            answer
            if name == next(iter(self.submission.files))
            else os.path.join(os.path.dirname(answer), name)
        )

    def _own(self, place: Place | None) -> Place | None:
        """Return a place, if it is in the student's code."""
        if not place or (file := self._as_known(place["file"])) == str(self.exercise.checks):
            return None
        return place | {"file": file}

    def _is_broken(self, outcome: Outcome) -> bool:
        """Does the check fail in the same way for the model answer, or could it never work?"""
        kind = outcome["error"]["type"] if "error" in outcome else ""
        if outcome["result"] == "check" and kind in ALWAYS_A_BUG:
            return True
        model = self.model.get(outcome["check"])
        if not model and outcome["result"] == "check":
            return kind not in FROM_A_WRONG_RESULT
        if not model or model["result"] != outcome["result"] or kind == "NotImplementedError":
            return False
        return (model["line"], model["error"]["type"] if "error" in model else "") == (
            outcome["line"],
            kind,
        )

    def _broken(self, outcome: Outcome) -> Miss:
        place = f"{shown(self.exercise.checks)}:{outcome['line']}"
        error = phrases.error(outcome["error"]) if "error" in outcome else "AssertionError"
        happened = say(
            "the checks are broken, not the answer ({place}): {error}", place=place, error=error
        )
        if outcome["check"] in self.model and not error.startswith(ALWAYS_A_BUG):
            happened = say(
                "a check is broken, or solution.py is: the model answer fails it in the same way "
                "({place}): {error}",
                place=place,
                error=error,
            )
        return Miss(happened, "")

    def _miss(self, outcome: Outcome) -> Miss:
        if "hint" in outcome:
            miss = self._asserted(outcome)
        elif outcome["result"] == "check":
            miss = Miss(
                say(
                    "The check could not use what your code gave it: {error}",
                    error=phrases.error(outcome["error"]),
                ),
                say(
                    "It stopped at `{code}`. Does your file have what that line asks for?",
                    code=stop["code"] if (stop := outcome["error"]["place"]) else "",
                ),
            )
        else:
            miss = self._crash(outcome["error"], importing=not outcome["check"])
        if not outcome["run"] or miss.kind == "gap":
            return replace(miss, run=outcome["run"])
        traps = self.explanation.findings([self.explanation.history.numbers[outcome["run"]]])
        traps = [trap for trap in traps if not RULES[trap["kind"]].is_minor or len(traps) == 1][:2]
        node = outcome.get("hint", {}).get("node")
        is_about_it = traps and miss.kind != "crash" and node in (None, "", traps[0]["node"])
        place = self._own(traps[0]["fix_place"]) if is_about_it else None
        miss = replace(miss, traps=traps, place=place or miss.place, run=outcome["run"])
        steps = steps_of(self.explanation.history.runs[outcome["run"]])
        last = {task["id"] for step in steps[-1:] for task in step["tasks"]}
        for trap in traps if "error" in outcome else ():
            if last & {*trap["tasks"]} and not RULES[trap["kind"]].is_minor:
                # No check foresaw this crash, so the fix gives nothing away.
                mend = self._own(trap["fix_place"])
                at = f" ({where(mend)})" if mend and mend != miss.place else ""
                return replace(miss, hint=f"{trap['fix']}{at} {see_also(trap)}", is_explained=True)
        return miss

    def _asserted(self, outcome: Outcome) -> Miss:
        run = outcome["run"] and self.explanation.history.runs[outcome["run"]]
        values = {"path": phrases.path(run) if run else "", **outcome["values"]}

        def worded(part: str) -> str:
            text = self.exercise.translate(outcome["hint"].get(part, ""))
            return re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), text)

        hint = worded("question") or say("Compare what the graph did with the title of this check.")
        if section := worded("see"):
            hint += " " + say('See "{section}" in the lesson.', section=section)
        graphs = (
            self.explanation.document["graphs"] if (node := outcome["hint"].get("node")) else []
        )
        known = [
            g["nodes"][node] for g in graphs if node in g["nodes"] and g["nodes"][node]["source"]
        ]
        return Miss(
            worded("happened"), hint, self._own(known[0]["place"]) if known else None, worded("on")
        )

    def _crash(self, error: Failure, *, importing: bool) -> Miss:
        place, kind = self._own(error["place"]), error["type"]
        if kind == "NotImplementedError":
            hint = self.exercise.translate(error["message"]) or say(
                "Replace that line with your own code."
            )
            return Miss(say("A gap is not filled."), hint, place, kind="gap", error=kind)
        if kind in ("SystemExit", "EOFError"):
            happened = say(
                "Your code called {call}.", call="sys.exit()" if kind == "SystemExit" else "input()"
            )
            hint = say(
                'The grader imports your file. Keep such calls under `if __name__ == "__main__":`.'
            )
        elif kind == "SyntaxError":
            happened = say("There is a syntax error: {message}.", message=error["message"])
            hint = say("Look at that line, and the one before.")
        else:
            happened = (
                say("The file crashed as it was imported: {error}", error=phrases.error(error))
                if importing
                else say("It crashed: {error}", error=phrases.error(error))
            )
            hint = slips.hint(error)
        if place and place["file"] == self.submission.file and "cell" not in place:
            source = next(iter(self.submission.files.values())).decode(errors="replace")
            if named := slips.misspelt_line(error, source):
                place = place | {"line": named[0], "code": named[1]}
        return Miss(happened, hint, place, kind="crash" if place else "miss", error=kind)

    def _unfinished(self) -> Miss:
        if self.result.stopped == "time":
            happened = say(
                "It timed out: it was stopped after {limit} seconds.",
                limit=f"{self.result.limit:g}",
            )
        elif self.result.stopped:
            happened = say(
                "It was stopped after {limit} MB of output.", limit=f"{self.result.limit:g}"
            )
        else:
            happened = say(
                "It ended the process, with exit status {status}.", status=self.result.exit_code
            )
        return Miss(
            happened,
            say("Is there a loop that never ends, or a call that never returns?"),
            kind="crash",
        )


def _is_same(one: Miss, other: Miss) -> bool:
    """Are these one mistake? The same error on the same line is, whatever its message."""
    if one.error and (one.error, one.place) == (other.error, other.place):
        return True
    if one.error and one.kind == other.kind == "miss":  # raised by the graph, at no line of theirs
        return one.happened == other.happened
    return (one.happened, one.hint, one.place) == (other.happened, other.hint, other.place)


def _with_files(data: Any, rename: Callable[[str], str]) -> Any:
    if isinstance(data, list):
        return [_with_files(item, rename) for item in data]
    if not isinstance(data, dict):
        return data
    if "code" in data and type(data.get("file")) is str:
        return data | {"file": rename(data["file"])}
    return {key: _with_files(item, rename) for key, item in data.items()}
