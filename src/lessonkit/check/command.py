"""`lesson check`."""

from pathlib import Path

from lessonkit import terminal
from lessonkit.course import Course, in_english, lessons_in, original
from lessonkit.errors import Problem
from lessonkit.run.runner import Runner
from lessonkit.watch import on_each_save

SPARES = 6  # without fork: a saved example's output, pictures and timelines, in both editions


def check(
    names: tuple[str, ...], update: bool, watch: bool, python: str | None, timeout: float
) -> int:
    course = Course.find()
    chosen = course.resolve_scripts(names)
    if update and course.bundled:
        raise Problem("the installed course is never changed. Get your own copy: lesson init DIR")
    with Runner(course.root, python, time_limit=timeout, spares=SPARES * watch) as runner:
        from lessonkit.check import compare, github, report
        from lessonkit.check.text import Text

        passed = False

        def once(saved: set[Path]) -> int:
            nonlocal passed
            # While all else is well, a saved script is all that needs a new verdict.
            narrow = passed and saved and saved <= set(chosen or course.scripts())
            twins = {one for path in map(original, saved) for one in (path, in_english(path))}
            only = sorted(twins) if narrow else chosen
            result = compare.check(
                Text.read(course), runner, only, pins_bind=python is None, update=update
            )
            terminal.show(
                [*report.report(result, terminal.width()), *github.annotations(result.mismatches)]
            )
            passed = result.passed
            return int(not passed)

        if not watch:
            return once(set())
        trees = [*lessons_in(course.root), course.root / "mini_repo", course.root / "docs"]
        folders = [course.root, *(folder for tree in trees for folder in tree.glob("**/"))]
        on_each_save(
            once,
            folders,
            lambda p: p.suffix in (".py", ".md", ".txt", ".toml"),
            meanwhile=runner.get_ready,
        )
        return 0
