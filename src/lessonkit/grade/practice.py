"""Lead a student through the exercises. All progress is worked out from the files."""

from collections.abc import Iterator
from pathlib import Path

from lessonkit.course import Course, shown
from lessonkit.grade import report
from lessonkit.grade.exercise import Exercise
from lessonkit.grade.grader import Grader
from lessonkit.grade.marks import Grade
from lessonkit.grade.submissions import one_file
from lessonkit.report.timeline import Timeline
from lessonkit.terminal import paint, wrap
from lessonkit.words import say

MOST_STEPS = 8  # in the timeline, so that the hint stays on the screen with it


class Practice:
    def __init__(
        self, course: Course, folders: list[Path], grader: Grader, start: Path | None
    ) -> None:
        self.course, self.folders, self.grader = course, folders, grader
        self.grades: dict[Path, Grade] = {}
        self.in_hand = start

    def regrade(self, folders: list[Path]) -> None:
        exercises = [Exercise(self.course, folder) for folder in folders]
        grades = self.grader.grade([(one, one_file(one.answer)) for one in exercises])
        self.grades |= zip(folders, grades, strict=True)

    def is_finished(self) -> bool:
        return all(grade.passed for grade in self.grades.values())

    def after(self, saved: set[Path], width: int, height: float) -> list[str]:
        """Grade what was saved (at first, everything), and show where that leaves the student."""
        touched = [
            folder for folder in self.folders if any(path.parent == folder for path in saved)
        ]
        self.regrade(
            [folder for folder in self.folders if folder in touched or folder not in self.grades]
        )
        before = self.in_hand if saved else None
        if touched and self.in_hand not in touched:  # follow the student to the file that they edit
            self.in_hand = touched[0]
        lines = []
        if self.in_hand and (solved := self.grades[self.in_hand]).passed:
            praise = say("{name} is solved.", name=solved.exercise.name)
            lines += wrap(praise, width, "✓ ", style="good")
            lines += [*wrap(solved.exercise.learnt(), width, "  "), ""]
        if not self.in_hand or self.grades[self.in_hand].passed:
            start = self.folders.index(self.in_hand) if self.in_hand else 0
            order = self.folders[start:] + self.folders[:start]
            self.in_hand = next(
                (folder for folder in order if not self.grades[folder].passed), None
            )
        if not self.in_hand:
            end = paint(say("Every exercise is solved. Well done."), "good")
            return [*lines, self.progress(), "", end]
        grade = self.grades[self.in_hand]
        verdict = list(self.verdict(grade, width))
        if self.in_hand != before:
            lines += self.task(grade, width)
            if len(lines) + len(verdict) + 4 > height:  # the task must stay on the screen
                verdict = []
        file = paint(shown(grade.exercise.answer), "name")
        return [*lines, *verdict, say("Edit {file} and save it.", file=file)]

    def progress(self) -> str:
        signs = [
            paint("✓", "good")
            if self.grades[f].passed
            else paint("▶", "name")
            if f == self.in_hand
            else paint("·", "faint")
            for f in self.folders
        ]
        done = sum(grade.passed for grade in self.grades.values())
        return f"{' '.join(signs)}   {say('{done} of {total} solved', done=done, total=len(signs))}"

    def task(self, grade: Grade, width: int) -> Iterator[str]:
        title, *rest = grade.exercise.task() or [""]
        yield from [self.progress(), ""]
        yield from wrap(f"{grade.exercise.name}: {title}".removesuffix(": "), width, style="strong")
        yield from (line for paragraph in rest for line in wrap(paragraph, width))
        yield ""

    def verdict(self, grade: Grade, width: int) -> Iterator[str]:
        miss, explanation = grade.first, grade.explanation
        if miss and miss.run and explanation and miss.kind != "gap":
            yield paint(say("What the graph did"), "strong")
            yield from Timeline(explanation, width).steps(
                explanation.history.runs[miss.run], "  ", MOST_STEPS
            )
            yield ""
        yield from report.first_thing(grade, width)
        for mark in grade.marks:
            yield from (
                wrap(mark.miss.happened, width, style="warn")
                if mark.miss and mark.status == "broken"
                else ()
            )
        yield ""
