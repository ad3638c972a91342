"""Show grades: a checklist for a student, a table for a class."""

import linecache
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lessonkit.course import shown
from lessonkit.grade import Grade, Mark
from lessonkit.grade.evidence import Miss
from lessonkit.probe.records import Place
from lessonkit.trace import where
from lessonkit.views.terminal import paint, wrap
from lessonkit.words import clip, count

SIGNS = {"passed": ("✓", "good"), "failed": ("✗", "bad"), "untried": ("·", "faint")}


def _quoted_line(place: Place | None, width: int) -> Iterator[str]:
    if place:
        linecache.checkcache(place["file"])  # under --watch the file keeps changing
        yield f"  At        {paint(where(place), 'name')}"
        if line := linecache.getline(place["file"], place["line"]).strip():
            yield paint(clip(f"            {line}", width), "faint")


def _miss(miss: Miss, section: str, width: int) -> Iterator[str]:
    yield from wrap(miss.expected, width, "  Expected  ")
    yield from wrap(miss.happened, width, "  Happened  ")
    yield from _quoted_line(miss.place, width)
    yield from wrap(f'{miss.hint} See "{section}" in the lesson.', width, "  Hint      ")


def checklist(grade: Grade, width: int) -> Iterator[str]:
    name = shown(grade.file)
    if grade.obstacle and grade.unfinished:
        yield paint(f"{name} still has gaps to fill. Here is the next one.", "strong")
        yield from _quoted_line(grade.obstacle.place, width)
        yield from wrap(grade.obstacle.hint, width, "  To do     ")
        return
    if grade.obstacle:
        yield paint(f"Fix this first: {name} could not be tried.", "bad")
        yield from _miss(grade.obstacle, "Exercise", width)
        return
    if (first := grade.first_failure) and first.miss:
        yield paint(f"Fix this first: {first.rule.name}.", "bad")
        yield from [*_miss(first.miss, first.rule.section, width), ""]
    for mark in grade.marks:
        sign, style = SIGNS[mark.status]
        text = paint(
            f"{mark.rule.name:<14} {mark.rule.title}", "faint" * (mark.status == "untried")
        )
        yield f"{paint(sign, style)} {text}"
    statuses = [mark.status for mark in grade.marks]
    untried = f", {statuses.count('untried')} not tried yet (·)" * ("untried" in statuses)
    yield ""
    if grade.passed:
        yield paint(f"{name} is right. Well done.", "good")
    else:
        yield paint(
            f"{name}: {statuses.count('passed')} of {len(statuses)} passed{untried}.", "bad"
        )


def _headline(grade: Grade) -> str:
    if grade.obstacle:
        line = f"line {grade.obstacle.place['line']}: " if grade.obstacle.place else ""
        return line + ("a gap is not filled" if grade.unfinished else grade.obstacle.happened)
    first = grade.first_failure
    return first.miss.happened if first and first.miss else ""


def table(grades: list[Grade], width: int) -> Iterator[str]:
    names = [shown(grade.file) for grade in grades]
    if len({Path(name).name for name in names}) == len(names):
        names = [Path(name).name for name in names]
    room = max(len(name) for name in [*names, "file"])
    yield paint(f"{'':<{room}}  requirement  check", "strong")
    yield paint(f"{'file':<{room}}  1 2 3 4 5    1 2 3 4 5  first thing to fix", "strong")
    for name, grade in zip(names, grades, strict=True):
        signs = [paint(*SIGNS[mark.status]) for mark in grade.marks]
        row = f"{paint(name.ljust(room))}  {' '.join(signs[:5])}    {' '.join(signs[5:])}"
        first, *rest = wrap(clip(_headline(grade), 140), max(width - room - 26, 24)) or [""]
        yield f"{row}  {first}".rstrip()
        yield from (" " * (room + 26) + line for line in rest)
    passed = sum(grade.passed for grade in grades)
    yield ""
    yield paint(
        f"{passed} of {count(len(grades), 'answer')} passed. ✓ met, ✗ not met, · not tried."
    )


def document(grades: list[Grade]) -> dict[str, Any]:
    def check(grade: Grade, mark: Mark) -> dict[str, Any]:
        miss = mark.miss or grade.obstacle
        later = "Fix the first failure, and this can be tried." * (mark.status == "untried")
        return {
            "name": f"{mark.rule.name}: {mark.rule.title}",
            "passed": mark.status == "passed",
            "status": mark.status,
            "expected": miss.expected if miss else "",
            "happened": miss.happened if miss else "",
            "hint": f'{miss.hint} See "{mark.rule.section}" in the lesson.' if miss else later,
            "line": miss.place["line"] if miss and miss.place else None,
        }

    return {
        "results": [
            {
                "file": str(grade.file),
                "passed": grade.passed,
                "first": _headline(grade),
                "checks": [check(grade, mark) for mark in grade.marks],
            }
            for grade in grades
        ]
    }
