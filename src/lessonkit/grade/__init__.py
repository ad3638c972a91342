"""Grade answers to the exercise by what they do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from lessonkit.errors import Problem
from lessonkit.grade.evidence import Crashed, Evidence, Miss, Trial, Untried
from lessonkit.grade.rubric import RULES, Rule, blame
from lessonkit.probe.records import SYNTAX_ERRORS, Failure
from lessonkit.runner import Job, Result, Runner
from lessonkit.words import last_line


@dataclass(frozen=True)
class Mark:
    rule: Rule
    status: str  # "passed", "failed" or "untried"
    miss: Miss | None = None


@dataclass(frozen=True)
class Grade:
    file: Path
    marks: list[Mark]
    obstacle: Miss | None = None  # why nothing could be tried
    unfinished: bool = False  # the obstacle is a gap of the starter's

    @property
    def passed(self) -> bool:
        return all(mark.status == "passed" for mark in self.marks)

    @property
    def first_failure(self) -> Mark | None:
        return next((mark for mark in self.marks if mark.status == "failed"), None)


def grade(files: Sequence[Path], fixture: Path, runner: Runner) -> list[Grade]:
    jobs = [Job("trial", {"path": str(file.resolve()), "fixture": str(fixture)}) for file in files]
    return [_grade(file, result) for file, result in zip(files, runner.run(jobs), strict=True)]


def _grade(file: Path, result: Result) -> Grade:
    if not result.records and not result.stopped:
        reason = last_line(result.stderr)
        raise Problem(f"the grader could not start ({reason}). Install requirements.txt.")
    evidence = Evidence(result.records)
    errors = [evidence.facts.get("crash"), *(trial.error for trial in evidence.trials.values())]
    untried = [Mark(rule, "untried") for rule in RULES]
    for error in filter(None, errors):
        if error["type"] == "NotImplementedError":
            hint = error["message"] or "Replace that line with your own code."
            return Grade(file, untried, Miss("", "", hint, error["place"]), unfinished=True)
    if obstacle := _obstacle(evidence, result):
        return Grade(file, untried, obstacle)
    return Grade(file, [_mark(rule, evidence) for rule in RULES])


def _mark(rule: Rule, evidence: Evidence) -> Mark:
    crashes = [t for t in evidence.trials.values() if t.error and blame(t) == rule.name]
    try:
        miss = next(rule.judge(evidence), None)
    except (Crashed, Untried) as stop:
        # A check fails with the run that it is about. A requirement waits for the one to blame.
        if isinstance(stop, Crashed) and rule.name in ("check 2", "check 3"):
            crashes = [stop.trial]
        return Mark(rule, "failed", _crash_in(crashes[0])) if crashes else Mark(rule, "untried")
    if miss:
        return Mark(rule, "failed", _explained(miss, rule, evidence))
    return Mark(rule, "failed", _crash_in(crashes[0])) if crashes else Mark(rule, "passed")


def _explained(miss: Miss, rule: Rule, evidence: Evidence) -> Miss:
    """Add what `explain` sees in the trial that a miss is about, but not its fix."""
    for trial in evidence.trials.values():
        for finding in trial.findings if miss.happened.startswith(f"{trial.on},") else ():
            if finding.kind in rule.traps:
                what = "" if finding.kind == "join-runs-twice" else f" {finding.what}."
                return replace(miss, happened=f"{miss.happened}{what} {finding.why}")
    return miss


def _crash_in(trial: Trial) -> Miss:
    assert trial.error
    miss = _raised(trial.error, f"{trial.on}, the run", "The run ends without an error.")
    fatal = ("concurrent-write", "send-payload-missing-key", "recursion-limit")
    for finding in trial.findings:
        if finding.kind in fatal:
            happened = f"{trial.on}, {finding.what}. {finding.why}"
            return replace(miss, happened=happened, place=finding.place)
    return miss


def _raised(error: Failure, subject: str, expected: str) -> Miss:
    happened = f"{subject} raised {error['type']}: {error['message']}"
    hint = "What does that line take for granted? The graph is given only root."
    if error["type"] == "NameError":
        hint = "Is that name imported, and spelt so?"
    elif error["type"] in ("SystemExit", "EOFError"):
        call = "sys.exit()" if error["type"] == "SystemExit" else "input()"
        happened = f"{subject} called {call}."
        hint = 'The grader imports your file. Keep such calls under `if __name__ == "__main__":`.'
    return Miss(expected, happened, hint, error["place"])


def _obstacle(evidence: Evidence, result: Result) -> Miss | None:
    """Return what kept the answer from being tried at all, if anything did."""
    facts = evidence.facts
    doing = facts.get("doing", "starting")
    expected = "The file can be imported, and build_graph() returns a compiled graph."
    if crash := facts.get("crash"):
        if crash["type"] in SYNTAX_ERRORS:
            happened = f"There is a syntax error: {crash['message']}."
            return Miss(
                "Valid Python.", happened, "Look at that line, and the one before.", crash["place"]
            )
        miss = _raised(crash, doing.capitalize(), expected)
        if crash["type"] in ("SystemExit", "EOFError", "NameError"):
            return miss
        if doing == "importing the file":
            return replace(miss, hint="What runs at the top level of the file, and must it?")
        if crash["type"] == "ValueError":
            hint = "Is every name that an edge or an annotation uses added as a node?"
            return replace(miss, hint=hint)
        return replace(miss, hint="Run the file with python: does it fail in the same way?")
    if "finished" not in facts:
        ending = result.stopped or f"ended the process, with exit status {result.exit_code}"
        hint = "Is there a loop that never ends, or a call that never returns?"
        return Miss("The answer finishes.", f"While {doing}, it {ending}.", hint)
    match facts.get("unusable"):
        case None:
            return None
        case "no build_graph":
            return Miss(
                expected,
                "The file has no function build_graph.",
                "Is it spelt so, and at the top level?",
            )
        case "builder":
            happened = "build_graph() returned a StateGraph that is not compiled."
            return Miss(expected, happened, "What turns a builder into a graph that can run?")
        case other:
            return Miss(expected, f"build_graph() returned {other}.", "Does it end with a return?")
