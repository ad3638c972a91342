"""Show how the lesson fares across releases, and what to do about it."""

import html
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from packaging.version import Version

from lessonkit.check import report as check
from lessonkit.check.mismatch import Mismatch
from lessonkit.course import Course, original, shown
from lessonkit.terminal import as_block, paint, typed, wrap
from lessonkit.versions.compare import Outcome
from lessonkit.words import count, listed

STYLES = {"same": "good", "warns": "warn", "untestable": "faint"}


def _gist(mismatch: Mismatch) -> tuple[str, ...]:
    """Return a mismatch without what moves between releases anyway: a traceback, line numbers."""
    lines = mismatch.diff[-1:] if mismatch.verdict == "crashes" else mismatch.diff
    return mismatch.message, *(re.sub(r"(?<=\.py):\d+", "", line) for line in lines)


def _result(outcome: Outcome) -> tuple[object, ...]:
    reason = outcome.untestable.replace(str(outcome.version), "")
    return reason, [_gist(mismatch) for mismatch in outcome.mismatches]


def _folded(outcomes: list[Outcome]) -> dict[str, Outcome]:
    """Fold neighbours with the same result. Return each stretch's name and its first release."""
    folded = {}
    for _, stretch in groupby(outcomes, _result):
        first, *rest = stretch
        title = ", ".join(str(outcome.version) for outcome in (first, *rest))
        if len(rest) > 1:
            title = f"{first.version} to {rest[-1].version} ({len(rest) + 1})"
        folded[title] = first
    return folded


def _name(script: Path, course: Course) -> str:
    one_lesson = len({s.relative_to(course.root).parts[0] for s in course.scripts()}) == 1
    name = shown(script, course.root)
    return name.partition("/")[2] if one_lesson else name


def table(outcomes: list[Outcome], course: Course, width: int) -> Iterator[str]:
    names = {script: _name(script, course) for script in outcomes[0].scripts}
    room = max(map(len, names.values())) + 2
    columns = list(_folded(outcomes).items())
    cell = max(10, *(len(title) for title, _ in columns)) + 2
    across = max((width - room + 2) // cell, 1)
    for start in range(0, len(columns), across):  # too many for a line: a second table below
        part = columns[start : start + across]
        titles = "".join(title.ljust(cell) for title, _ in part)
        yield paint(("langgraph".ljust(room) + titles).rstrip(), "strong")
        for script, name in names.items():
            verdicts = [outcome.verdict(script) for _, outcome in part]
            cells = [paint(v, STYLES.get(v, "bad")) + " " * (cell - len(v)) for v in verdicts]
            yield (paint(name.ljust(room)) + "".join(cells)).rstrip()
        yield ""


def changes(outcomes: list[Outcome], width: int) -> Iterator[str]:
    """Name the first release at which each thing changed, with the diff."""
    previous: Outcome | None = None
    for title, outcome in _folded(outcomes).items():
        if outcome.untestable:
            yield from wrap(f"{title}: untestable, as {outcome.untestable}", width, "", "  ")
            yield ""
            continue
        known = {_gist(mismatch) for mismatch in previous.mismatches} if previous else set()
        fresh = [mismatch for mismatch in outcome.mismatches if _gist(mismatch) not in known]
        still = {mismatch.script for mismatch in outcome.mismatches}
        mended = {
            m.script.name
            for m in (previous.mismatches if previous else [])
            if m.script and m.script not in still
        }
        if fresh or mended:
            yield paint(f"{'From' if previous else 'On'} {outcome.version}", "strong")
        by_diff: dict[object, list[Mismatch]] = {}
        for mismatch in fresh:
            by_diff.setdefault(mismatch.diff or mismatch.message, []).append(mismatch)
        for same in by_diff.values():
            scripts = list(dict.fromkeys(m.script.name for m in same if m.script))
            what = same[0].message if len(scripts) == 1 else f"the same change in {listed(scripts)}"
            yield from wrap(f"{what} ({check.place(same[0])})", width, "  ")
            yield from check.diff(
                same[0].diff[-3:] if same[0].verdict == "crashes" else same[0].diff
            )
        if mended:
            yield from wrap(f"now as in the text: {listed(sorted(mended))}", width, "  ")
        if fresh or mended:
            yield ""
        previous = outcome


def _new_pins(outcome: Outcome, pins: dict[str, str]) -> Iterator[str]:
    moved = {name: found for name, found in outcome.companions.items() if found != pins[name]}
    if moved:
        yield "In requirements.txt:"
        yield from (paint(f"  {name}=={found}") for name, found in moved.items())
        yield f"Then install them, and run: {typed('lesson check')}"


def advice(outcomes: list[Outcome], course: Course, width: int) -> Iterator[str]:
    pins, newest = course.pins(), outcomes[-1]
    pin = Version(pins.get("langgraph", "0"))
    scope = (
        ""
        if newest.scripts == [s for s in course.scripts() if original(s) == s]
        else ", as far as these scripts go"
    )
    for outcome in outcomes:
        if outcome.version == pin and outcome.mismatches:
            line = f"The pin itself, {pin}, does not match here. Run `lesson check`: if that "
            yield from wrap(line + "passes, a newer companion package is the cause.", width)
    same = [outcome for outcome in outcomes if outcome.verdict() == "same"]
    if same and (best := same[-1]).version > pin:
        line = (
            f"It is safe to bump to {best.version}{scope}: every script prints what the text shows."
        )
        yield from wrap(line, width, style="good")
        yield from _new_pins(best, pins)
    elif len(same) == len(outcomes):
        line = f"Every script prints what the text shows{scope}. "
        yield from wrap(
            line + f"No release after the pin, {pin}, was checked.", width, style="good"
        )
    failing = [outcome for outcome in outcomes if outcome.mismatches]
    if failing:
        target = failing[-1]
        places = list(dict.fromkeys(check.place(mismatch) for mismatch in target.mismatches))
        crashed = sum(target.verdict(script) == "crashes" for script in target.scripts)
        mend = f" mend {count(crashed, 'script')} and" * bool(crashed)
        yield paint(f"To pin {target.version},{mend} reread {count(len(places), 'block')}:", "warn")
        yield from wrap(", ".join(places), width, "  ")
        if not same or same[-1].version <= pin:
            yield from _new_pins(target, pins)
    if untested := [outcome.version for outcome in outcomes if outcome.untestable]:
        yield from wrap(
            f"Do not pin {listed(untested)}: nothing could be tested.", width, style="warn"
        )


def report(outcomes: list[Outcome], course: Course, width: int) -> Iterator[str]:
    yield from table(outcomes, course, width)
    yield from changes(outcomes, width)
    yield from advice(outcomes, course, width)


def markdown(outcomes: list[Outcome], course: Course) -> Iterator[str]:
    """Yield the report for a job summary."""

    def code(text: str) -> str:
        return "<code>" + re.sub(r"[^\w ./]|\b_|_\b", lambda c: f"&#{ord(c[0])};", text) + "</code>"

    columns = _folded(outcomes)
    yield f"| langgraph | {' | '.join(columns)} |"
    yield "|---" * (len(columns) + 1) + "|"
    for script in outcomes[0].scripts:
        verdicts = [outcome.verdict(script) for outcome in columns.values()]
        cells = [verdict if verdict == "same" else f"**{verdict}**" for verdict in verdicts]
        yield f"| {code(_name(script, course))} | {' | '.join(cells)} |"
    details = as_block([*changes(outcomes, 100), *advice(outcomes, course, 100)])
    yield from ["", f"<pre>{html.escape(details)}</pre>"]


def document(outcomes: list[Outcome], course: Course) -> dict[str, Any]:
    def change(mismatch: Mismatch) -> dict[str, Any]:
        file = shown(mismatch.file, course.root)
        return {
            "file": file,
            "line": mismatch.line,
            "message": mismatch.message,
            "diff": mismatch.diff,
        }

    return {
        "releases": [
            {
                "langgraph": str(outcome.version),
                "verdict": outcome.verdict(),
                "reason": outcome.untestable,
                "packages": outcome.companions,
                "scripts": [
                    {
                        "script": shown(script, course.root),
                        "verdict": outcome.verdict(script),
                        "changes": [change(m) for m in outcome.mismatches if m.script == script],
                    }
                    for script in outcome.scripts
                ],
            }
            for outcome in outcomes
        ]
    }
