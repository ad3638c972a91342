"""Show the result of a check."""

import re
from collections.abc import Iterator, Sequence

from lessonkit.check.compare import Report
from lessonkit.check.mismatch import Mismatch
from lessonkit.course import shown
from lessonkit.terminal import paint, typed, wrap
from lessonkit.words import clip, count

DIFF_SHOWN = 40


def report(result: Report, width: int = 80) -> Iterator[str]:
    yield from (f"{paint('updated', 'good')} {paint(shown(path))}" for path in result.remade)
    for mismatch in result.updated:
        block = mismatch.repair[0].marker if mismatch.repair else ""
        yield f"{paint('updated', 'good')} {paint(f'{place(mismatch)} {block}')}"
    for same in grouped(result.mismatches):
        yield from (paint(place(mismatch), "strong") for mismatch in same)
        yield from wrap(same[0].message, width, "  ", style="bad")
        if same[0].repair:
            yield paint("    (- the text, + the script)", "faint")
        yield from diff(same[0].diff)
        advice, *commands = same[0].fix.split("\n")
        yield from wrap(advice, width, "  Fix: ")
        yield from (paint(f"       {typed(command)}", "name") for command in commands)
        yield ""
    yield from _versions(result, width)
    size = f"{count(len(result.scripts), 'script')}, {count(result.blocks, 'block')}"
    if result.passed:
        yield paint(f"✓ The text matches: {size}.", "good")
    else:
        problems = len(result.mismatches) + len(result.off_pin) * result.pins_bind
        yield paint(f"✗ {count(problems, 'problem')} in {size}.", "bad")


def place(mismatch: Mismatch) -> str:
    return f"{shown(mismatch.file)}:{mismatch.line}"


def grouped(mismatches: Sequence[Mismatch]) -> list[list[Mismatch]]:
    """Put a mismatch together with its twin in the translation."""
    groups: dict[object, list[Mismatch]] = {}
    for mismatch in mismatches:
        groups.setdefault((mismatch.message, mismatch.diff), []).append(mismatch)
    return list(groups.values())


def diff(lines: Sequence[str], indent: str = "    ") -> Iterator[str]:
    for line in lines[:DIFF_SHOWN]:
        visible = re.sub(r" +$", lambda spaces: "·" * len(spaces[0]), clip(line[1:], 400))
        style = {"-": "bad", "+": "good"}.get(line[0], "faint")
        yield indent + paint(f"{line[0]} {visible}".rstrip(), style)
    if len(lines) > DIFF_SHOWN:
        yield indent + paint("  ... and more", "faint")


def _versions(result: Report, width: int) -> Iterator[str]:
    for name in result.off_pin:
        state = f"{result.installed[name]} is installed" if result.installed[name] else "is missing"
        line = f"{name} {state}, but {result.pins[name]} is pinned"
        yield paint(line, "bad" if result.pins_bind else "warn")
    if result.fails_on_pins:
        fix = "uv sync, or pip install -r requirements.txt. Until then --update changes nothing."
        yield from wrap(fix, width, "  Fix: ")
    as_pinned = [f"{name} {pin}" for name, pin in result.pins.items() if name not in result.off_pin]
    if result.mismatches and as_pinned:
        yield from wrap("Installed as pinned: " + ", ".join(as_pinned), width, "", "  ", "faint")
