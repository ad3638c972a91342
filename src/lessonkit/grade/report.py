"""Show grades: a checklist for a student; a table, JSON or CSV for a class."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

from lessonkit.course import shown
from lessonkit.grade.marks import Grade, Mark, Miss
from lessonkit.report.assemble import where
from lessonkit.terminal import paint, plain, wrap
from lessonkit.traps import RULES
from lessonkit.words import clip, say, say_n

SIGNS = {
    "passed": ("✓", "good"),
    "failed": ("✗", "bad"),
    "untried": ("·", "faint"),
    "broken": ("?", "warn"),
}
# What a spreadsheet would run as a formula, or turn into another number or a date.
NOT_TEXT = re.compile(r"\s*[=+\-@]|(?![1-9]\d{0,10}$)\s*\d[\d\s.,:/%eE+-]*$|(true|false)$", re.I)


def rows(miss: Miss) -> list[tuple[str, str]]:
    """Return what there is to say of a miss, as (label, text)."""
    found = [(say("Tried on"), miss.on), (say("Happened"), miss.happened * (miss.kind != "gap"))]
    for trap in miss.traps:
        is_told = RULES[trap["kind"]].is_slip and not miss.error
        found += [(say("Trap"), trap["message"] + f" {trap['fix']}" * is_told)]
    if miss.place:
        found += [(say("At"), where(miss.place)), ("", miss.place["code"])]
    found += [
        (
            say("To do") if miss.kind == "gap" else say("Hint"),
            miss.hint * (miss.hint != miss.happened),
        )
    ]
    return [(label, text) for label, text in found if text]


def advice(grade: Grade) -> tuple[str, list[tuple[str, str]]]:
    """Return a heading and rows for the first thing to fix."""
    miss = grade.first
    assert miss
    is_asserted = miss.kind == "miss" and not miss.error
    goals = [m.title for m in grade.marks if m.miss is miss and m.status == "failed"]
    heading = say("There is a gap to fill.") if miss.kind == "gap" else say("Fix this first.")
    return heading, [(say("Wanted"), goal) for goal in goals if is_asserted] + rows(miss)


def first_thing(grade: Grade, width: int) -> Iterator[str]:
    if not grade.first:
        return
    heading, found = advice(grade)
    yield paint(heading, "strong" if grade.first.kind == "gap" else "bad")
    margin = max(len(label) for label, _ in found) + 2
    for label, text in found:
        lead = f"  {label.ljust(margin)}"
        yield from wrap(clip(text, 600), width, lead, style="" if label else "faint")


def verdict(grade: Grade) -> str:
    name = shown(grade.submission.file)
    if grade.passed:
        return say("{file} is right. Well done.", file=name)
    line = say(
        "{file}: {score} of {total} passed.", file=name, score=grade.score, total=grade.out_of
    )
    waits = any(mark.status == "untried" for mark in grade.marks)
    return f"{line} {say('Those marked · wait for a fix above.')}" if waits else line


def checklist(grade: Grade, width: int) -> Iterator[str]:
    yield from first_thing(grade, width)
    if grade.first and (
        grade.first.kind == "gap" or all(m.status == "untried" for m in grade.marks)
    ):
        return
    yield from [""] * bool(grade.first)
    for mark in grade.marks:
        sign, style = SIGNS[mark.status]
        first, *rest = wrap(mark.title, width - 2, style="faint" * (mark.status == "untried"))
        yield from [f"{paint(sign, style)} {first}", *(f"  {line}" for line in rest)]
    yield ""
    yield from wrap(verdict(grade), width, style="good" if grade.passed else "bad")


def headline(grade: Grade) -> str:
    """Return the first thing to fix, on one line."""
    if not (miss := grade.first):
        return ""
    text = miss.happened or miss.hint
    if miss.traps and miss.kind == "miss" and not miss.on:
        text = f"{miss.traps[0]['what']}. {miss.hint}"
    if not miss.place:
        return text
    place = miss.place | {"file": ""}
    return f"{where(place) if 'cell' in place else say('line {n}', n=place['line'])}: {text}"


def table(grades: list[Grade], width: int) -> Iterator[str]:
    """Show answers to one exercise, a row each."""
    names = [clip(plain(grade.submission.student), 32) for grade in grades]
    room = max(map(len, [*names, say("student")]))
    numbers = " ".join(str(n % 10) for n in range(1, len(grades[0].marks) + 1))
    yield paint(f"{say('student'):<{room}}  {numbers}  {say('first thing to fix')}", "strong")
    margin = room + len(numbers) + 4
    for name, grade in zip(names, grades, strict=True):
        signs = " ".join(paint(*SIGNS[mark.status]) for mark in grade.marks)
        first, *rest = wrap(clip(headline(grade), 140), max(width - margin, 24)) or [""]
        yield f"{name.ljust(room)}  {signs}  {first}".rstrip()
        yield from (" " * margin + line for line in rest)
    yield ""
    for number, mark in enumerate(grades[0].marks, 1):
        yield from wrap(mark.title, width, f"{number:>2}  ", style="faint")
    passed = sum(grade.passed for grade in grades)
    summary = say_n(
        "{passed} of {n} answer passed.",
        "{passed} of {n} answers passed.",
        len(grades),
        passed=passed,
    )
    yield from ["", *wrap(f"{summary} {say('✓ met, ✗ not met, · not tried.')}", width)]


def document(grades: list[Grade]) -> dict[str, Any]:
    def check(mark: Mark) -> dict[str, Any]:
        miss = mark.miss or Miss("", "")
        return {
            "id": mark.name,
            "name": mark.title,
            "passed": mark.status == "passed",
            "status": mark.status,
            "on": miss.on,
            "happened": miss.happened,
            "hint": miss.hint or miss.happened,
            "traps": [{"kind": trap["kind"], "message": trap["message"]} for trap in miss.traps],
            "line": miss.place["line"] if miss.place else None,
        }

    return {
        "results": [
            {
                "student": grade.submission.student,
                "file": grade.submission.file,
                "exercise": grade.exercise.name,
                "passed": grade.passed,
                "score": grade.score,
                "out_of": grade.out_of,
                "first": headline(grade),
                "checks": [check(mark) for mark in grade.marks],
            }
            for grade in grades
        ]
    }


def spreadsheet(grades: list[Grade]) -> str:
    """Return CSV. Its byte order mark tells Excel that it is UTF-8."""

    def text(cell: str) -> str:
        return "'" * bool(NOT_TEXT.match(cell)) + plain(cell)

    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(
        [
            "student",
            "score",
            "out_of",
            *(text(m.title) for m in grades[0].marks),
            "first_to_fix",
            "file",
        ]
    )
    for grade in grades:
        points = ["" if m.status == "broken" else int(m.status == "passed") for m in grade.marks]
        student, source = grade.submission.student, grade.submission.file
        writer.writerow(
            [text(student), grade.score, grade.out_of, *points, text(headline(grade)), text(source)]
        )
    return "\ufeff" + file.getvalue()
