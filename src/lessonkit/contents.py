"""List and announce the examples."""

from collections.abc import Iterator
from pathlib import Path

from lessonkit.course import Course, docstring, for_reader, original, shown, translator
from lessonkit.terminal import paint, typed, wrap
from lessonkit.words import clip, language, say

NARROWEST = 15  # columns of a command's purpose


def question(script: Path) -> str:
    """Return the first line of a script's docstring."""
    return translator(script.parent)(docstring(script).partition("\n")[0])


def examples(course: Course, width: int) -> Iterator[str]:
    scripts = course.examples()
    room = max((len(script.stem) for script in scripts), default=0)
    folder = None
    for script in scripts:
        if script.parent != folder:
            folder = script.parent
            page = folder / f"README.{language()}.md"
            yield paint(shown(page if page.is_file() else folder / "README.md"), "strong")
        asked = clip(question(script), width - room - 4)
        yield f"  {paint(script.stem.ljust(room), 'name')}  {paint(asked)}"
    yield ""
    yield paint(say("Try next"), "strong")
    commands = {"init DIR": say("copy the course out, to read and edit")} if course.bundled else {}
    if main := course.main_examples():
        own = [script for script in main if script.parent == main[0].parent]
        commands[f"run {_handle(own[0], scripts)}"] = say("run the first example")
        commands[f"explain {_handle(own[-1], scripts)}"] = say("see a run step by step")
    if course.exercises():
        commands["practice"] = say("do the drills, and then the exercise")
    commands["check"] = say("compare the text with what the examples print")
    typed_out = {typed(f"lesson {command}"): purpose for command, purpose in commands.items()}
    room = max(room, *map(len, typed_out))
    for command, purpose in typed_out.items():
        first, *rest = wrap(purpose, max(width - room - 4, NARROWEST))
        yield f"  {paint(command.ljust(room), 'name')}  {first}"
        yield from (" " * (room + 4) + line for line in rest)


def _handle(script: Path, scripts: list[Path]) -> str:
    """Return the shortest argument that names this example and no other."""
    if sum(other.name[:2] == script.name[:2] for other in scripts) == 1:
        return str(int(script.name[:2]))
    is_unique = sum(other.name == script.name for other in scripts) == 1
    return script.stem if is_unique else shown(for_reader(script))


def heading(script: Path, width: int, *, first: bool) -> Iterator[str]:
    if not first:
        yield ""
    yield paint(f"── {script.name} ".ljust(min(width, 80), "─"), "strong")
    yield from wrap(question(original(script)), width, style="faint")
    yield ""
