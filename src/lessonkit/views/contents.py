"""List and announce the examples."""

from collections.abc import Iterator
from pathlib import Path

from lessonkit.course import Course, shown, summary
from lessonkit.views.terminal import paint, typed, wrap
from lessonkit.words import clip

NEXT = {
    "lesson run 1": "run the first example",
    "lesson explain 5": "see a run step by step",
    "lesson grade": "grade your answer to the exercise",
    "lesson check": "compare the text with what the examples print",
}


def examples(course: Course, width: int) -> Iterator[str]:
    scripts = course.examples()
    room = max((len(script.stem) for script in scripts), default=0)
    folder = None
    for script in scripts:
        if script.parent != folder:
            folder = script.parent
            yield paint(shown(folder / "README.md"), "strong")
        question = clip(summary(script), width - room - 4)
        yield f"  {paint(script.stem.ljust(room), 'name')}  {paint(question)}"
    yield ""
    yield paint("Try next", "strong")
    own_copy = (
        {"lesson init DIR": "copy the course out, to read and edit"} if course.bundled else {}
    )
    commands = {typed(command): purpose for command, purpose in (own_copy | NEXT).items()}
    room = max(room, *map(len, commands))
    for command, purpose in commands.items():
        yield f"  {paint(command.ljust(room), 'name')}  {purpose}"


def heading(script: Path, width: int, *, first: bool) -> Iterator[str]:
    if not first:
        yield ""
    yield paint(f"── {script.name} ".ljust(min(width, 80), "─"), "strong")
    yield from wrap(summary(script), width, style="faint")
    yield ""
