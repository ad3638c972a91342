"""Where the course is, and what it holds: scripts, pages and pins."""

import ast
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from lessonkit.errors import Problem

PACKAGE = Path(__file__).resolve().parent
NUMBERED = re.compile(r"(\d\d)_(.+)")


def lessons_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("lesson_[0-9][0-9]") if path.is_dir())


def shown(path: Path | str, base: Path | None = None) -> str:
    """Return a path as one would type it in `base` (default: the working directory)."""
    path, base = Path(path), base or Path.cwd()
    path = path.relative_to(base) if path.is_relative_to(base) else path
    return str(path) if path.is_absolute() else path.as_posix()


def summary(script: Path) -> str:
    """Return the first line of a script's docstring."""
    try:
        return (ast.get_docstring(ast.parse(script.read_bytes())) or "").partition("\n")[0]
    except SyntaxError as error:
        return f"(syntax error on line {error.lineno})"


@dataclass(frozen=True)
class Course:
    root: Path
    bundled: bool = False  # came with the package, so it is never written to

    @classmethod
    def find(cls) -> "Course":
        """Return the nearest course from the working directory upward, or the bundled one."""
        here = Path.cwd().resolve()
        root = next((folder for folder in (here, *here.parents) if lessons_in(folder)), None)
        return cls(root, root.is_relative_to(PACKAGE)) if root else cls.from_package()

    @classmethod
    def from_package(cls) -> "Course":
        # An editable install has no copy of its own: its course is the checkout's.
        copy = PACKAGE / "bundled"
        return cls(copy if copy.is_dir() else PACKAGE.parents[1], bundled=True)

    def _files(self, pattern: str) -> list[Path]:
        found = [
            path
            for lesson in lessons_in(self.root)
            for path in lesson.rglob(pattern)
            if not any(part.startswith(".") for part in path.relative_to(lesson).parts)
        ]
        return sorted(found, key=lambda path: (path.parent, path.name))

    def scripts(self) -> list[Path]:
        """Return the files whose output the text must show."""
        return [
            path
            for path in self._files("*.py")
            if NUMBERED.fullmatch(path.stem)
            or path.name == "solution.py"
            or path.parent.name == "claims"
        ]

    def examples(self) -> list[Path]:
        return [path for path in self.scripts() if NUMBERED.fullmatch(path.stem)]

    def main_examples(self) -> list[Path]:
        return [path for path in self.examples() if path.parent.parent == self.root]

    def lesson_pages(self) -> list[Path]:
        return self._files("*.md")

    def manual_pages(self) -> list[Path]:
        return [*self.root.glob("README.md"), *sorted(self.root.glob("docs/*.md"))]

    def exercise(self) -> Path:
        return self.root / "lesson_03" / "exercise.py"

    def fixture(self) -> Path:
        path = self.root / "mini_repo"
        if not path.is_dir():
            raise Problem(f"{path} is missing. Restore it, or get a new copy: lesson init DIR")
        return path

    def resolve(self, name: str) -> Path:
        """Return the file that a number (4, 04), a name (send) or a path stands for."""
        if Path(name).is_file():
            return Path(name).resolve()
        matches = [path for path in self._files("*.py") if name in self._aliases(path)]
        here = Path.cwd().resolve()  # inside a lesson, its own examples come first
        matches = [path for path in matches if path.is_relative_to(here)] or matches
        if len(matches) == 1:
            return matches[0]
        if matches:
            paths = " or ".join(shown(path) for path in matches)
            raise Problem(f"{name!r} could be {paths}. Give the path.")
        known = ", ".join(path.stem for path in self.scripts())
        raise Problem(f"{name!r} is neither a file nor an example. The examples are: {known}")

    def _aliases(self, path: Path) -> set[str]:
        names = {path.stem, path.name, shown(path, self.root)}
        if numbered := NUMBERED.fullmatch(path.stem):
            names |= {numbered[1], str(int(numbered[1])), numbered[2]}
        return names

    def resolve_scripts(self, names: tuple[str, ...]) -> list[Path]:
        """Resolve names that must be scripts of this course."""
        paths = list(dict.fromkeys(self.resolve(name) for name in names))
        for path in set(paths) - set(self.scripts()):
            raise Problem(
                f"{shown(path)} is not a script of the course in {self.root}. "
                "Only NN_*.py, claims/*.py and solution.py are checked."
            )
        return paths

    def requirements(self) -> list[str]:
        """Return the lines of requirements.txt, or the same from the package's metadata."""
        path = self.root / "requirements.txt"
        if path.is_file():
            return [line.partition("#")[0].strip() for line in read_text(path).splitlines()]
        from importlib.metadata import requires

        return [line for line in requires("lessonkit") or [] if "extra ==" not in line]

    def pins(self) -> dict[str, str]:
        pattern = re.compile(r"\ufeff?([\w.-]+)\s*(?:\[.*\])?\s*==\s*([\w.+!]+)")
        found = filter(None, map(pattern.match, self.requirements()))
        return {pin[1].lower().replace("_", "-"): pin[2] for pin in found}

    def copy_to(self, target: Path) -> int:
        """Copy the course and its pins into a folder. Return the number of files."""
        files = {
            target / path.relative_to(self.root): path
            for folder in (*lessons_in(self.root), self.fixture())
            for path in sorted(folder.rglob("*"))
            if path.is_file() and path.suffix in (".py", ".md")
        }
        pins = target / "requirements.txt"
        for path in (*files, pins):
            if path.exists() or path.is_symlink():
                raise Problem(f"{path} exists, so nothing was copied. Name a new folder.")
        for path in files:
            path.parent.mkdir(parents=True, exist_ok=True)
        for path, source in files.items():
            shutil.copyfile(source, path)
        lines = [line for line in self.requirements() if line and not line.startswith("-e")]
        pins.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
        return len(files) + 1


def read_text(path: Path) -> str:
    """Return a file's text with its line ends and byte order mark, so it can be written back."""
    try:
        return path.read_bytes().decode("utf-8")
    except UnicodeDecodeError as error:
        raise Problem(
            f"{shown(path)} is not UTF-8 (byte {error.start}). Save it as UTF-8."
        ) from None
