"""An exercise: a folder with exercise.py, solution.py and checks.py."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lessonkit.course import Course, aliases, docstring, shown, translator
from lessonkit.errors import Problem
from lessonkit.words import say


@dataclass(frozen=True)
class Exercise:
    """It reads its files once. Make a new one to see them as they are now."""

    course: Course
    folder: Path

    @classmethod
    def named(cls, course: Course, name: str) -> "Exercise":
        folders, here = course.exercises(), Path.cwd().resolve()
        paths = {(base / name).resolve() for base in (here, course.root)}
        matches = [f for f in folders if {f, f / "exercise.py"} & paths]
        matches = matches or [f for f in folders if name in aliases(f.name)]
        matches = [f for f in matches if f.is_relative_to(here)] or matches
        if len(matches) != 1:
            known = ", ".join(shown(f) if matches else f.name for f in matches or folders)
            raise Problem(
                say(
                    "{name!r} does not name one exercise. Choose from: {known}",
                    name=name,
                    known=known,
                )
            )
        return cls(course, matches[0])

    @classmethod
    def holding(cls, course: Course, *paths: Path) -> "Exercise":
        """Return the exercise whose folder holds one of these paths, or else the first lesson's."""
        folders = course.exercises()
        for path in map(Path.resolve, paths):
            for folder in (f for f in (path, *path.parents) if f in folders):
                return cls(course, folder)
        for folder in (f for f in folders if f.parent == course.root):
            return cls(course, folder)
        raise Problem(say("the course in {folder} has no exercise.", folder=course.root))

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def answer(self) -> Path:
        return self.folder / "exercise.py"

    def _candidates(self) -> list[Path]:
        """A folder with no checks of its own gets those of the packaged course."""
        packaged = Course.from_package().root / self.folder.relative_to(self.course.root)
        return [
            path for folder in (self.folder, packaged) if (path := folder / "checks.py").is_file()
        ]

    def has_checks(self) -> bool:
        return bool(self._candidates())

    @cached_property
    def checks(self) -> Path:
        for path in self._candidates():
            return path
        raise Problem(
            say(
                "{folder} has no checks.py, so there is nothing to grade by.",
                folder=shown(self.folder),
            )
        )

    @property
    def solution(self) -> Path:
        return self.checks.with_name("solution.py")

    @cached_property
    def translate(self) -> Callable[[str], str]:
        return translator(self.checks.parent)

    @cached_property
    def _statements(self) -> list[ast.stmt]:
        try:
            return ast.parse(self.checks.read_bytes()).body
        except SyntaxError as error:
            place = f"{shown(self.checks)}:{error.lineno}"
            raise Problem(
                say(
                    "the checks are broken, not the answer ({place}): {error}",
                    place=place,
                    error=error.msg,
                )
            ) from None

    @cached_property
    def titles(self) -> dict[str, str]:
        """Return each check's name and title, in file order."""
        titles = {
            node.name: self.translate((ast.get_docstring(node) or node.name).partition("\n")[0])
            for node in self._statements
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
            and node.name.startswith("check_")
        }
        if not titles:
            raise Problem(
                say(
                    "{file} has no function named check_..., so there is nothing to grade by.",
                    file=shown(self.checks),
                )
            )
        return titles

    def task(self) -> list[str]:
        """Return the first two paragraphs of the starter's docstring: a title, and what to do."""
        paragraphs = docstring(self.answer).split("\n\n")[:2] if self.answer.is_file() else []
        return [
            self.translate(" ".join(paragraph.split())) for paragraph in paragraphs if paragraph
        ]

    def learnt(self) -> str:
        """Return LEARNT from checks.py: a sentence for whoever has solved it."""
        for node in self._statements:
            match node:
                case ast.Assign([ast.Name("LEARNT")], ast.Constant(str() as sentence)):
                    return self.translate(sentence)
        return ""
