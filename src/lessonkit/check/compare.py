"""Compare the text with what the scripts do. pytest, `check` and `versions` all come here."""

import shlex
from collections.abc import Hashable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from lessonkit.check import edition, excerpts
from lessonkit.check.excerpts import Missing
from lessonkit.check.kinds import KINDS, Quote, failure, portable
from lessonkit.check.mismatch import Mismatch, diff
from lessonkit.check.text import Text
from lessonkit.course import original, shown
from lessonkit.errors import Problem
from lessonkit.run.runner import Job, Result, Runner
from lessonkit.words import last_line

OUTPUT = ("output", "stderr")
RERUNS = 3  # in new interpreters, before new output is believed


@dataclass
class Report:
    pins: dict[str, str]
    installed: dict[str, str | None]
    scripts: list[Path]
    blocks: int
    mismatches: list[Mismatch]
    pins_bind: bool = True  # False for another interpreter: its versions are only reported
    updated: list[Mismatch] = field(default_factory=list)
    remade: list[Path] = field(default_factory=list)  # scripts of an edition

    @property
    def off_pin(self) -> list[str]:
        return [name for name, pin in self.pins.items() if self.installed[name] != pin]

    @property
    def fails_on_pins(self) -> bool:
        return self.pins_bind and bool(self.off_pin)

    @property
    def passed(self) -> bool:
        return not self.mismatches and not self.fails_on_pins


class CannotImport(Problem):
    def __init__(self, python: str, reason: str) -> None:
        super().__init__(
            f"{python} cannot import langgraph ({reason}). Install requirements.txt there."
        )
        self.reason = reason


def check(
    text: Text,
    runner: Runner,
    only: Sequence[Path] = (),
    *,
    kinds: Sequence[str] = tuple(KINDS),
    pins_bind: bool = True,
    update: bool = False,
) -> Report:
    """Check the blocks of some scripts (default: the whole text)."""
    scripts, pins = list(only) or text.scripts, text.course.pins()
    remade, wrong = edition.examine(text.course, scripts, update=update)
    skipped = {mismatch.script for mismatch in wrong}
    quotes = [q for q in text.quotes if q.block.kind in kinds and (not only or q.script in only)]
    run = [script for script in scripts if script not in skipped] if "output" in kinds else []
    mismatches, about = _compare(
        text, runner, run, [q for q in quotes if q.script not in skipped], pins
    )
    checked = sum(bool(quote.script or quote.block.kind == "command") for quote in quotes)
    found = [*text.faults, *wrong, *mismatches]
    report = Report(pins, about, scripts, checked, found, pins_bind, remade=remade)
    if update and not report.fails_on_pins:  # else the wrong versions produced the new content
        _update(text, runner, report)
    return report


def _compare(
    text: Text, runner: Runner, scripts: list[Path], quotes: list[Quote], pins: dict[str, str]
) -> tuple[list[Mismatch], dict[str, str | None]]:
    """Run the scripts, and the quotes' jobs. Return what disagrees, and the versions installed."""
    groups: dict[Hashable, list[Quote]] = {("output", script): [] for script in scripts}
    for quote in quotes:
        groups.setdefault(quote.kind.key(quote), []).append(quote)
    jobs = {("output", script): Job.script(script) for script in scripts} | {
        key: job
        for key, group in groups.items()
        if group and (job := group[0].kind.job(group, runner.time_limit))
    }
    order = sorted(jobs, key=lambda key: not jobs[key].command)  # those take the longest
    *finished, about = runner.run([*(jobs[key] for key in order), _about(pins, try_import=False)])
    if failure(about) or not about.records:
        reason = failure(about) or "did not answer"
        raise Problem(f"{runner.python[0]}, asked for its packages' versions, {reason}.")
    if any(result.exit_code and not result.stopped for result in finished):
        for record in runner.run([_about({}, try_import=True)])[0].records:
            if record["import_error"]:
                raise CannotImport(runner.python[0], record["import_error"])

    results = dict(zip(order, finished, strict=True))
    outputs = dict.fromkeys(
        [*scripts, *(q.script for q in quotes if q.script and q.block.kind in OUTPUT)]
    )
    mismatches = [
        m
        for s in outputs
        for m in _whole_output(text, s, groups["output", s], results["output", s])
    ]
    crashed = {mismatch.script for mismatch in mismatches if mismatch.verdict == "crashes"}
    for key, group in groups.items():
        for quote in (quote for quote in group if quote.script not in crashed):
            mismatches += _block(text, quote, group, results.get(key, Result(0, "", "", [])))
    return mismatches, about.records[0]["versions"]


def _about(pins: dict[str, str], *, try_import: bool) -> Job:
    return Job("check.job.about", {"packages": list(pins), "try_import": try_import}, is_ours=True)


def _whole_output(
    text: Text, script: Path, quotes: list[Quote], result: Result
) -> Iterator[Mismatch]:
    """See that a script ends well, and that some block shows each thing that it prints."""
    root = text.course.root
    name, stderr = shown(script, root), portable(result.stderr, root)
    outputs = [quote for quote in quotes if quote.block.kind == "output"]
    place = (outputs[0].page, outputs[0].block.line) if outputs else (script, 1)
    if reason := failure(result):
        fix = f"mend the script, then:\nlesson check{_handle(text, script)}"
        tail = tuple(f" {line}" for line in stderr.splitlines()[-24:] if line.strip(" ~^"))[-12:]
        yield Mismatch(*place, f"{name} {reason}", fix, tail, script, "crashes")
        return

    def needs_block(message: str, marker: str, lines: str, verdict: str = "differs") -> Mismatch:
        fix = (
            f"add an empty fence under <!-- {marker} -->, then:\nlesson "
            f"check{_handle(text, script)} --update"
        )
        return Mismatch(*place, f"{name} {message}", fix, diff("", lines), script, verdict)

    source = shown(script, place[0].parent)
    if not outputs and script in text.scripts:
        yield needs_block("has no output block", f"output: {source}", "")
    elif script in text.scripts and all(quote.arguments for quote in outputs):
        for number, case in excerpts.cases(portable(result.stdout, root)).items():
            if not any(number in quote.arguments for quote in outputs):
                yield needs_block(
                    f"prints case {number}, which no block shows",
                    f"output: {source} {number}",
                    case,
                )
    if stderr and len(outputs) == len(quotes):
        yield needs_block("writes to stderr", f"stderr: {source}", stderr, "warns")


def _block(text: Text, quote: Quote, group: list[Quote], result: Result) -> Iterator[Mismatch]:
    block, kind = quote.block, quote.kind
    try:
        if result.stopped or result.exit_code not in kind.statuses:
            raise Missing(f"it {failure(result)}. {last_line(result.stderr)}".strip())
        fresh = kind.content(quote, group, result)
    except Missing as reason:
        fix = "correct the marker or the script, or delete the block"
        yield Mismatch(
            quote.page,
            block.line,
            f"{block.marker} cannot be made: {reason}",
            fix,
            (),
            quote.script,
        )
        return
    if fresh != block.content:
        fix = f"if the change is meant:\nlesson check{_handle(text, quote.script)} --update"
        changes, repair = diff(block.content, fresh), (block, fresh)
        yield Mismatch(
            quote.page,
            block.line,
            f"{block.marker} is stale",
            fix,
            changes,
            quote.script,
            kind.verdict,
            repair,
        )


def _update(text: Text, runner: Runner, report: Report) -> None:
    """Rewrite the stale blocks, except those whose content is different on each run."""
    stale = {(m.file, m.repair[0]): m.repair[1] for m in report.mismatches if m.repair}
    quotes = [q for q in text.quotes if (q.page, q.block) in stale and q.kind.job([q], 1)]
    varying: dict[object, tuple[str, ...]] = {}
    with ExitStack() as stack:  # forks of one process would all keep a set in the same order
        others = [stack.enter_context(runner.another()) for _ in range(RERUNS) if quotes]
        for other in others:
            found = {
                (m.file, m.repair[0]): m.repair[1]
                for m in _compare(text, other, [], quotes, {})[0]
                if m.repair
            }
            for quote in quotes:
                key = quote.page, quote.block
                if (again := found.get(key, quote.block.content)) != stale[key]:
                    varying[key] = diff(stale[key], again)
    left = []
    for mismatch in report.mismatches:
        if not mismatch.repair:
            left.append(mismatch)
        elif changes := varying.get((mismatch.file, mismatch.repair[0])):
            message = f"{mismatch.repair[0].marker} comes out different on each run"
            fix = (
                "make the script print the same every time: sort a set, and leave out times and ids"
            )
            left.append(
                Mismatch(mismatch.file, mismatch.line, message, fix, changes, mismatch.script)
            )
        else:
            report.updated.append(mismatch)
    report.mismatches = left
    text.rewrite(report.updated)


def _handle(text: Text, script: Path | None) -> str:
    """Return an argument that names a script from any folder of the course, with its space."""
    if not script or script not in text.scripts:
        return ""
    unique = len({original(path) for path in text.scripts if path.stem == script.stem}) == 1
    return " " + shlex.quote(script.stem if unique else shown(original(script), text.course.root))
