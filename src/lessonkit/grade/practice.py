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
        self.solved: dict[Path, bool] = {}
        self.in_hand = start

    def survey(self, folders: list[Path]) -> None:
        passes = self.grader.passes([Exercise(self.course, folder) for folder in folders])
        self.solved |= zip(folders, passes, strict=True)

    def grade(self, folder: Path) -> Grade:
        exercise = Exercise(self.course, folder)
        (grade,) = self.grader.grade([(exercise, one_file(exercise.answer))])
        self.solved[folder] = grade.passed
        return grade

    def is_finished(self) -> bool:
        return all(self.solved.get(folder) for folder in self.folders)

    def after(self, saved: set[Path], width: int, height: float) -> list[str]:
        """Grade what was saved (at first, everything), and show where that leaves the student."""
        touched = [f for f in self.folders if any(path.parent == f for path in saved)]
        before = self.in_hand if saved else None
        if touched and self.in_hand not in touched:  # follow the student to the file that they edit
            self.in_hand = touched[0]
        stale = [f for f in self.folders if f in touched or f not in self.solved]
        self.survey([folder for folder in stale if folder != self.in_hand])
        grade, lines = self.in_hand and self.grade(self.in_hand), []
        if grade and grade.passed:
            praise = say("{name} is solved.", name=grade.exercise.name)
            lines += wrap(praise, width, "✓ ", style="good")
            lines += [*wrap(grade.exercise.learnt(), width, "  "), ""]
        if not grade or grade.passed:
            start = self.folders.index(self.in_hand) if self.in_hand else 0
            order = self.folders[start:] + self.folders[:start]
            self.in_hand = next((folder for folder in order if not self.solved[folder]), None)
            grade = self.in_hand and self.grade(self.in_hand)
        if not grade:
            end = paint(say("Every exercise is solved. Well done."), "good")
            return [*lines, self.progress(), "", end]
        verdict = list(self.verdict(grade, width))
        if self.in_hand != before:
            lines += self.task(grade, width)
            if len(lines) + len(verdict) + 4 > height:  # the task must stay on the screen
                verdict = []
        file = paint(shown(grade.exercise.answer), "name")
        return [*lines, *verdict, say("Edit {file} and save it.", file=file)]

    def progress(self) -> str:
        def sign(folder: Path) -> str:
            if self.solved[folder]:
                return paint("✓", "good")
            return paint("▶", "name") if folder == self.in_hand else paint("·", "faint")

        count = say(
            "{done} of {total} solved", done=sum(self.solved.values()), total=len(self.folders)
        )
        return f"{' '.join(map(sign, self.folders))}   {count}"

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
