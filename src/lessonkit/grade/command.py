"""`lesson grade` and `lesson practice`."""

import sys
import time
from collections.abc import Callable
from itertools import groupby
from pathlib import Path

from lessonkit import terminal
from lessonkit.course import Course, replace_file, shown
from lessonkit.errors import Problem
from lessonkit.grade import grader
from lessonkit.grade.exercise import Exercise
from lessonkit.grade.submissions import Submission, submissions
from lessonkit.terminal import paint, show
from lessonkit.watch import on_each_save
from lessonkit.words import say


def grade(
    paths: list[Path],
    name: str | None,
    csv: Path | None,
    as_json: bool,
    watch: bool,
    timeout: float,
) -> int:
    course = Course.find()
    if course.bundled and len(paths) == 1 and paths[0].is_file():
        course = Course.find(paths[0].parent)
    if csv and ((csv.exists() and csv.suffix.lower() != ".csv") or not csv.parent.is_dir()):
        raise Problem(say("--csv: name a file that ends in .csv, in a folder that exists."))

    def exercise(*near: Path) -> Exercise:
        return Exercise.named(course, name) if name else Exercise.holding(course, *near, Path.cwd())

    is_own = not paths
    paths = [p / "exercise.py" if p.resolve() in course.exercises() else p for p in paths]
    paths = paths or [Path(shown(exercise().answer))]

    def answers() -> list[tuple[Exercise, Submission]]:
        found = [
            (e, one)
            for path in paths
            for e in [exercise(path)]
            for one in submissions(path, e.name)
        ]
        if csv and len({e for e, _ in found}) > 1:
            raise Problem(say("--csv takes the answers to one exercise. Name it with --exercise."))
        return found

    with grader.runner(course.root, timeout, watch=watch) as runner:
        from lessonkit.grade import report

        marker = grader.Grader(runner.as_they_end)

        def once(_: set[Path]) -> int:
            found = answers()
            grades = marker.grade(found, _progress(len(found)))
            if as_json:
                terminal.show_json(report.document(grades))
            elif len(grades) == 1 and not grades[0].submission.problem:
                show(report.checklist(grades[0], terminal.width()))
            else:
                for _exercise, same in groupby(grades, lambda one: one.exercise):
                    show(report.table(list(same), terminal.width()))
            if csv:
                replace_file(csv, report.spreadsheet(grades))
                show([paint(say("Wrote {file}", file=csv))], aside=True)
            if course.bundled and is_own:
                show(
                    [say("This is the installed copy. Get one to edit: lesson init DIR")],
                    aside=True,
                )
            for mark in (m for one in grades for m in one.marks if m.status == "broken" and m.miss):
                raise Problem(mark.miss and mark.miss.happened)
            return int(not all(one.passed for one in grades))

        if not watch:
            return once(set())
        watched = {path.resolve() for _, one in answers() if (path := Path(one.file)).is_file()}
        watched |= {path.resolve() for path in paths if path.is_file()}
        on_each_save(
            once,
            [path.parent for path in watched],
            watched.__contains__,
            meanwhile=runner.get_ready,
        )
        return 0


def _progress(total: int) -> Callable[[int], None]:
    """Return a function that says how far a long run has come: in a log, every few seconds."""
    is_terminal, last = sys.stderr.isatty(), time.monotonic() + 1

    def tell(done: int) -> None:
        nonlocal last
        line = say("Graded {done} of {total}", done=done, total=total)
        if is_terminal and total > 1:
            sys.stderr.write(f"\r{line}" if done < total else f"\r{' ' * len(line)}\r")
        elif total >= 20 and time.monotonic() > last + 2:
            show([line], aside=True)
            last = time.monotonic()

    return tell


def practice(name: str | None, as_json: bool, timeout: float) -> int:
    course, here = Course.find(), Path.cwd().resolve()
    if course.bundled and not as_json:
        raise Problem(
            say("the installed course is never changed. Get your own copy: lesson init DIR")
        )
    start = Exercise.named(course, name).folder if name else None
    folders = [folder for folder in course.exercises() if Exercise(course, folder).has_checks()]
    if not folders:
        raise Problem(say("the course in {folder} has no exercise.", folder=course.root))
    # Inside a lesson, only its own exercises.
    lesson = next(
        (f for f in (start or here, *(start or here).parents) if f.parent == course.root), None
    )
    folders = [folder for folder in folders if lesson and folder.is_relative_to(lesson)] or folders
    with grader.runner(course.root, timeout, watch=not as_json) as runner:
        from lessonkit.grade.practice import Practice

        student = Practice(course, folders, grader.Grader(runner.as_they_end), start)
        if as_json:
            student.survey([start] if start and start.parent != course.root else folders)
            found = [
                {"name": folder.name, "file": shown(folder / "exercise.py"), "passed": passed}
                for folder, passed in student.solved.items()
            ]
            terminal.show_json({"exercises": found})
            return int(not all(student.solved.values()))
        on_each_save(
            lambda saved: show(student.after(saved, terminal.width(), terminal.height())),
            folders,
            lambda path: path.name in ("exercise.py", "checks.py"),
            until=student.is_finished,
            meanwhile=runner.get_ready,
        )
        return 0
