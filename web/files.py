"""The course's files as the page knows them: which can be run, graded or only read."""

from pathlib import Path
from typing import Any

import library
from lessonkit import words
from lessonkit.course import Course, for_reader, lessons_in, original, shown
from lessonkit.errors import Problem
from lessonkit.grade.exercise import Exercise
from lessonkit.run.runner import Job, Runner

BLANK = "my_graph.py"


def texts(course: Course) -> dict[str, str]:
    paths = [
        path
        for folder in (*lessons_in(course.root), course.root / "mini_repo")
        for path in sorted(folder.rglob("*"))
        if path.suffix in (".py", ".toml")
    ]
    paths.append(course.root / "requirements.txt")
    return {shown(path, course.root): path.read_text(encoding="utf-8-sig") for path in paths}


def differing(course: Course, texts: dict[str, str], assets: Path) -> set[str]:
    """Run the text's scripts both ways. Return those that print something else in a browser."""
    scripts = {shown(path, course.root): path for path in course.scripts()}
    with Runner(course.root) as runner:
        native = runner.run([Job.script(path) for path in scripts.values()])
    replies = library.run(assets, {name: texts[name] for name in scripts})
    found = set()
    for name, ours, theirs in zip(scripts, native, replies, strict=True):
        if (ours.exit_code, ours.stdout) != (theirs["status"], theirs["stdout"]):
            if original(scripts[name]) in course.main_examples():
                raise Problem(f"{name} prints something else in a browser. {theirs['stderr']}")
            found.add(name)
    return found


def manifest(course: Course, texts: dict[str, str], differing: set[str]) -> dict[str, Any]:
    """`work` is where a file's edits are kept. Both editions of an example share it."""
    known: dict[str, dict[str, Any]] = {}
    for name, text in (texts | {BLANK: ""}).items():
        path = course.root / name
        use = "run" if name == BLANK or name.startswith("lesson_") else "read"
        if path.name == "exercise.py" and Exercise(course, path.parent).has_checks():
            use = "grade"
        if path.suffix != ".toml" and path.name != "checks.py":
            work = shown(original(path), course.root)
            known[name] = {
                "text": text,
                "work": work,
                "use": "differs" if name in differing else use,
            }
    return {"files": known, **{name: _menu(course, name) for name in words.LANGUAGES}}


def _menu(course: Course, language: str) -> dict[str, Any]:
    with words.speaking(language):
        examples = [for_reader(path) for path in course.main_examples()]
        # A lesson's other scripts, such as a first graph, come before the numbered ones.
        plain = [
            path for lesson in lessons_in(course.root) for path in sorted(lesson.glob("[!0-9]*.py"))
        ]
        examples[:0] = [
            path for path in plain if path.stem not in ("exercise", "solution", "checks")
        ]
        exercises = [Exercise(course, folder) for folder in course.exercises()]
        return {
            "examples": [shown(path, course.root) for path in examples],
            "tasks": {shown(e.answer, course.root): e.task() for e in exercises if e.has_checks()},
            "data": [
                shown(path, course.root) for path in sorted(course.root.glob("mini_repo/*.py"))
            ],
            "blank": BLANK,
        }
