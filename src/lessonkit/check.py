"""Compare the text with what the scripts do. pytest, `check` and `versions` all come here."""

import difflib
import os
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from lessonkit import excerpts
from lessonkit.course import shown
from lessonkit.errors import Problem
from lessonkit.excerpts import Missing
from lessonkit.runner import Job, Result, Runner
from lessonkit.text import Mismatch, Quote, Text
from lessonkit.views import mermaid
from lessonkit.words import last_line

OUTPUT = ("output", "stderr")
EVERYTHING = (*OUTPUT, "code", "picture", "explain", "command")
DIFF_LINES = 2_000  # longer texts are compared this far from their first difference


@dataclass
class Report:
    pins: dict[str, str]
    installed: dict[str, str | None]
    scripts: list[Path]
    blocks: int
    mismatches: list[Mismatch]
    pins_bind: bool = True  # False for another interpreter: its versions are only reported
    updated: list[Mismatch] = field(default_factory=list)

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
    kinds: Sequence[str] = EVERYTHING,
    pins_bind: bool = True,
) -> Report:
    """Check the blocks of some scripts (default: the whole text)."""
    scripts = list(only) or text.scripts
    quotes = [q for q in text.quotes if q.block.kind in kinds and (not only or q.script in only)]
    # Blocks with the same key are made from one job.
    groups: dict[tuple[str, Path | None, tuple[str, ...]], list[Quote]] = {}
    if "output" in kinds:
        groups = {("output", script, ()): [] for script in scripts}
    for quote in quotes:
        kind = "output" if quote.block.kind in OUTPUT else quote.block.kind
        key = (kind, quote.script, quote.arguments if kind == "command" else ())
        groups.setdefault(key, []).append(quote)

    pins = text.course.pins()
    jobs = {key: _job(text, *key, group) for key, group in groups.items() if key[0] != "code"}
    *finished, about = runner.run([*jobs.values(), _about(pins, try_import=False)])
    if about.failure or not about.records:
        reason = about.failure or "did not answer"
        raise Problem(f"{runner.python}, asked for its packages' versions, {reason}.")
    if any(result.exit_code and not result.stopped for result in finished):
        for record in runner.run([_about({}, try_import=True)])[0].records:
            if record["import_error"]:
                raise CannotImport(runner.python, record["import_error"])

    results = dict(zip(jobs, finished, strict=True))
    mismatches = list(text.faults)
    for key, group in groups.items():
        kind, script, _ = key
        if script and kind == "output":
            mismatches += _compare_output(text, script, group, results[key])
        elif not any(m.script == script and m.verdict == "crashes" for m in mismatches if script):
            mismatches += _compare_derived(text, group, results.get(key))
    return Report(pins, about.records[0]["versions"], scripts, len(quotes), mismatches, pins_bind)


def update(text: Text, report: Report) -> None:
    """Rewrite the stale blocks, unless the wrong versions produced their new content."""
    if not report.fails_on_pins:
        report.updated = [mismatch for mismatch in report.mismatches if mismatch.repair]
        report.mismatches = [mismatch for mismatch in report.mismatches if not mismatch.repair]
        text.rewrite(report.updated)


def _about(pins: dict[str, str], *, try_import: bool) -> Job:
    return Job("about", {"packages": list(pins), "try_import": try_import})


def _expressions(pictures: list[Quote]) -> list[str]:
    return list(dict.fromkeys(quote.arguments[0] for quote in pictures))


def _job(
    text: Text, kind: str, script: Path | None, arguments: tuple[str, ...], group: list[Quote]
) -> Job:
    if script is None:
        return Job(command=[sys.executable, "-m", "lessonkit", *arguments])
    if kind == "picture":
        return Job("picture", {"path": str(script), "expressions": _expressions(group)})
    if kind == "explain":
        return Job("traced", {"path": str(script), "args": [], "base": str(text.course.root)})
    return Job.script(script)


def _compare_output(
    text: Text, script: Path, quotes: list[Quote], result: Result
) -> Iterator[Mismatch]:
    """Compare a script's exit status, stdout and stderr with its blocks."""
    root = text.course.root
    name = shown(script, root)
    stdout, stderr = _portable(result.stdout, root), _portable(result.stderr, root)
    outputs = [quote for quote in quotes if quote.block.kind == "output"]
    place = (outputs[0].page, outputs[0].block.line) if outputs else (script, 1)

    if result.failure:
        fix = f"mend the script, then:\nlesson check {_handle(text, script)}"
        tail = tuple(f" {line}" for line in stderr.splitlines()[-24:] if line.strip(" ~^"))[-12:]
        yield Mismatch(*place, f"{name} {result.failure}", fix, tail, script, "crashes")
        return

    def needs_block(message: str, marker: str, lines: str, verdict: str = "differs") -> Mismatch:
        fix = f"add an empty fence under <!-- {marker} -->, then:\n{_update(text, script)}"
        return Mismatch(*place, f"{name} {message}", fix, _diff("", lines), script, verdict)

    source = shown(script, place[0].parent)
    cases = excerpts.cases(stdout)
    if not outputs and script in text.scripts:
        yield needs_block("has no output block", f"output: {source}", "")
    elif outputs and script in text.scripts and all(q.arguments for q in outputs):
        for number in (n for n in cases if not any(n in q.arguments for q in outputs)):
            message = f"prints case {number}, which no block shows"
            yield needs_block(message, f"output: {source} {number}", cases[number])
    if stderr and len(outputs) == len(quotes):
        yield needs_block("writes to stderr", f"stderr: {source}", stderr, "warns")

    for quote in quotes:
        if quote.block.kind == "stderr":
            yield from _compare(text, quote, stderr)
        elif gone := [number for number in quote.arguments if number not in cases]:
            yield _gone(quote, f"it prints no case {gone[0]}", _diff(quote.block.content, ""))
        else:
            chosen = "".join(cases[number] for number in quote.arguments)
            yield from _compare(text, quote, chosen or stdout)


def _compare_derived(text: Text, quotes: list[Quote], result: Result | None) -> Iterator[Mismatch]:
    """Compare excerpts, pictures, timelines or commands with what they are made from."""
    for quote in quotes:
        try:
            yield from _compare(text, quote, _content(text, quote, quotes, result))
        except Missing as reason:
            yield _gone(quote, str(reason))


def _content(text: Text, quote: Quote, group: list[Quote], result: Result | None) -> str:
    if result is None:
        assert quote.script
        return excerpts.definitions(quote.script.read_bytes(), list(quote.arguments))
    # A timeline may be of a script that crashes, and a command may report a finding.
    may_fail = quote.block.kind != "picture" and result.exit_code == 1
    if result.stopped or (result.exit_code and not may_fail):
        raise Missing(f"it {result.failure}. {last_line(result.stderr)}".strip())
    if quote.block.kind == "command":
        return f"$ {quote.block.source}\n{_portable(result.stdout, text.course.root)}"
    if quote.block.kind == "picture":
        drawing = result.records[_expressions(group).index(quote.arguments[0])]
        if "error" in drawing:
            raise Missing(drawing["error"])
        return mermaid.picture(drawing)
    from lessonkit.explain import Explanation
    from lessonkit.views import timeline

    try:
        explanation = Explanation.of(Path(quote.script or ""), result.exit_code, result.records)
        return timeline.as_block(explanation, list(map(int, quote.arguments)), text.course.root)
    except Problem as problem:
        raise Missing(str(problem)) from None


def _compare(text: Text, quote: Quote, fresh: str) -> Iterator[Mismatch]:
    block = quote.block
    if fresh != block.content:
        yield Mismatch(
            quote.page,
            block.line,
            f"{block.marker} is stale",
            f"if the change is meant:\n{_update(text, quote.script)}",
            _diff(block.content, fresh),
            quote.script,
            "warns" if block.kind == "stderr" else "differs",
            (block, fresh),
        )


def _gone(quote: Quote, reason: str, diff: tuple[str, ...] = ()) -> Mismatch:
    message = f"{quote.block.marker} cannot be made: {reason}"
    fix = "correct the marker or the script, or delete the block"
    return Mismatch(quote.page, quote.block.line, message, fix, diff, quote.script)


def _portable(output: str, root: Path) -> str:
    """Make paths the same on every machine, and end the last line."""
    output = re.sub(
        re.escape(f"{root}{os.sep}") + r"(\S*)", lambda path: path[1].replace(os.sep, "/"), output
    )
    output = re.sub(r'(?m)(^|")(?:/|\w:\\)[^"\n]*[/\\](?=site-packages[/\\])', r"\1.../", output)
    return output if not output or output.endswith("\n") else output + "\n"


def _diff(old: str, new: str) -> tuple[str, ...]:
    before, after = old.split("\n")[:-1], new.split("\n")[:-1]
    same = next((n for n, (a, b) in enumerate(zip(before, after, strict=False)) if a != b), None)
    start = max((min(len(before), len(after)) if same is None else same) - 1, 0)
    window = slice(start, start + DIFF_LINES)
    lines = list(difflib.unified_diff(before[window], after[window], lineterm="", n=1))[3:]
    return tuple(" ..." if line.startswith("@@") else line for line in lines)


def _handle(text: Text, script: Path) -> str:
    """Return a name for a script that works on the command line from any folder of the course."""
    unique = [path.stem for path in text.scripts].count(script.stem) == 1
    return shlex.quote(script.stem if unique else shown(script, text.course.root))


def _update(text: Text, script: Path | None) -> str:
    only = f" {_handle(text, script)}" if script and script in text.scripts else ""
    return f"lesson check{only} --update"
