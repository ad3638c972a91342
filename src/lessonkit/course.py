"""Where the course is, and what it holds: scripts, exercises, pages and pins."""

import os
import re
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from lessonkit.errors import Problem
from lessonkit.words import language, say

PACKAGE = Path(__file__).resolve().parent
NUMBERED = re.compile(r"(\d\d)_(.+)")
EDITION, PHRASES = "en", "phrases.toml"  # a lesson's English scripts, and the table that makes them


def lessons_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("lesson_[0-9][0-9]") if path.is_dir())


def shown(path: Path | str, base: Path | None = None) -> str:
    """Return a path as one would type it in `base` (default: the working directory)."""
    path, base = Path(path), base or Path.cwd()
    path = path.relative_to(base) if path.is_relative_to(base) else path
    return str(path) if path.is_absolute() else path.as_posix()


def docstring(script: Path) -> str:
    """Return a script's docstring, even while the rest of it is not valid Python."""
    found = re.match(
        r'\s*(?:#.*\s*)*r?("{3}|\'{3})((?s:.*?))\1', script.read_text("utf-8-sig", "replace")
    )
    return found[2].strip() if found else ""


def original(script: Path) -> Path:
    """Return the script that one of the English edition is made from. Any other is its own."""
    is_made = script.parent.name == EDITION and script.with_name(PHRASES).is_file()
    return (
        script.parents[1] / script.name if is_made and NUMBERED.fullmatch(script.stem) else script
    )


def in_english(script: Path) -> Path:
    """Return an example's twin in the English edition, if its lesson has one."""
    twin = script.parent / EDITION / script.name
    return twin if original(twin) == script else script


def for_reader(script: Path) -> Path:
    """Return the edition of an example that is in the reader's language."""
    return twin if language() == "en" and (twin := in_english(script)).is_file() else script


def aliases(name: str) -> set[str]:
    """Return the ways to say 04_send: itself, 4, 04 and send."""
    numbered = NUMBERED.fullmatch(name)
    return {name, numbered[1], str(int(numbered[1])), numbered[2]} if numbered else {name}


@dataclass(frozen=True)
class Course:
    root: Path
    bundled: bool = False  # came with the package, so it is never written to

    @classmethod
    def find(cls, start: Path | None = None) -> "Course":
        """Return the nearest course from the working directory upward, or the bundled one."""
        here = (start or Path.cwd()).resolve()
        root = next((folder for folder in (here, *here.parents) if lessons_in(folder)), None)
        return cls(root, root.is_relative_to(PACKAGE)) if root else cls.from_package()

    @classmethod
    def from_package(cls) -> "Course":
        # An editable install has no copy of its own: its course is the checkout's.
        copy = PACKAGE / "bundled"
        return cls(copy if copy.is_dir() else PACKAGE.parents[1], bundled=True)

    def _files(self, suffix: str) -> list[Path]:
        found = []
        for lesson in lessons_in(self.root):
            for folder, inner, names in os.walk(lesson):
                inner[:] = [name for name in inner if not name.startswith((".", "__"))]
                found += [
                    Path(folder, name) for name in names if name.endswith(suffix) and name[0] != "."
                ]
        return sorted(found, key=lambda path: (path.parent, path.name))

    def examples(self) -> list[Path]:
        """Return the numbered scripts, without their English twins."""
        return [p for p in self._files(".py") if NUMBERED.fullmatch(p.stem) and original(p) == p]

    def main_examples(self) -> list[Path]:
        return [path for path in self.examples() if path.parent.parent == self.root]

    def scripts(self) -> list[Path]:
        """Return the files whose output the text must show."""
        others = [
            path
            for path in self._files(".py")
            if path.parent.name == "claims"
            or (path.name == "solution.py" and path.parents[1].name != "drills")
        ]
        found = {*others, *(one for path in self.examples() for one in (path, in_english(path)))}
        return sorted(found, key=lambda path: (path.parent, path.name))

    def exercises(self) -> list[Path]:
        """Return the folders of the exercises: each lesson's drills, and then its own."""
        folders = [
            f
            for lesson in lessons_in(self.root)
            for f in (*sorted(lesson.glob("drills/*")), lesson)
        ]
        return [
            f for f in folders if any((f / name).is_file() for name in ("exercise.py", "checks.py"))
        ]

    def lesson_pages(self) -> list[Path]:
        return self._files(".md")

    def manual_pages(self) -> list[Path]:
        return [*sorted(self.root.glob("README*.md")), *sorted(self.root.glob("docs/*.md"))]

    def resolve(self, name: str) -> Path:
        """Return the file that a number (4, 04), a name (send) or a path stands for."""
        if Path(name).is_file():
            return Path(name).resolve()
        if (self.root / name).is_file():
            return (self.root / name).resolve()
        files = [path for path in self._files(".py") if original(path) == path]
        matches = [path for path in files if name in {path.name, *aliases(path.stem)}]
        drills = [folder for folder in self.exercises() if folder.parent.name == "drills"]
        here = Path.cwd().resolve()  # inside a lesson or a drill, its own files come first
        matches = [path for path in matches if path.parent not in drills or path.parent == here]
        matches = matches or [
            d / "exercise.py" for d in drills if name in aliases(d.name) and not name.isdecimal()
        ]
        for folder in (here, *here.parents):
            if near := [path for path in matches if path.is_relative_to(folder)]:
                matches = near
                break
        if len(matches) == 1:
            return for_reader(matches[0])
        if matches:
            paths = ", ".join(shown(path) for path in matches)
            raise Problem(
                say("{name!r} could be any of {paths}. Give the path.", name=name, paths=paths)
            )
        known = ", ".join(dict.fromkeys(path.stem for path in self.scripts()))
        raise Problem(
            say(
                "{name!r} is neither a file nor an example. The examples are: {known}",
                name=name,
                known=known,
            )
        )

    def resolve_all(self, names: tuple[str, ...]) -> list[Path]:
        """Resolve names, of which a folder of the course stands for the examples in it."""
        found = []
        for name in names:
            folder = (Path(name) if Path(name).is_dir() else self.root / name).resolve()
            inside = [for_reader(path) for path in self.examples() if path.parent == folder]
            inside += [
                twin
                for path in self.examples()
                if path.parent != (twin := in_english(path)).parent == folder
            ]
            found += inside or [self.resolve(name)]
        return found

    def resolve_scripts(self, names: tuple[str, ...]) -> list[Path]:
        """Resolve names that must be scripts of this course. An example comes in both editions."""
        named = [original(path) for path in self.resolve_all(names)]
        paths = list(dict.fromkeys(one for path in named for one in (path, in_english(path))))
        for path in set(paths) - set(self.scripts()):
            raise Problem(
                f"{shown(path)} is not a script of the course in {self.root}. "
                "Only NN_*.py, claims/*.py and a lesson's solution.py are checked."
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
            for folder in (*lessons_in(self.root), self.root / "mini_repo")
            for path in sorted(folder.rglob("*"))
            if path.is_file() and path.suffix in (".py", ".md", ".toml")
        }
        pins = target / "requirements.txt"
        for path in (*files, pins):
            if path.exists() or path.is_symlink():
                raise Problem(
                    say("{path} exists, so nothing was copied. Name a new folder.", path=path)
                )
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
            say(
                "{file} is not UTF-8 (byte {n}). Save it as UTF-8.", file=shown(path), n=error.start
            )
        ) from None


def read_table(path: Path) -> dict[str, str]:
    """Read a TOML file of "one phrase" = "another"."""
    import tomllib

    try:
        table = tomllib.loads(read_text(path).removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        raise Problem(
            say("{file} is not valid TOML: {error}", file=shown(path), error=error)
        ) from None
    for key in (key for key, value in table.items() if not isinstance(value, str)):
        raise Problem(
            say("in {file}, {key!r} must be given a string in quotes.", file=shown(path), key=key)
        )
    return table


def translator(folder: Path) -> Callable[[str], str]:
    """Return what puts a folder's own sentences into the reader's language.

    They stand in ru.toml, in that folder or in one above it within its lesson.
    """
    lesson = next(
        (f for f in (folder, *folder.parents) if re.fullmatch(r"lesson_\d\d", f.name)), folder
    )
    files = [
        f / f"{language()}.toml" for f in (folder, *folder.parents) if f.is_relative_to(lesson)
    ]
    pairs = [
        pair for file in reversed(files) if file.is_file() for pair in read_table(file).items()
    ]
    table = {" ".join(english.split()): translated for english, translated in pairs}
    return lambda text: table.get(" ".join(text.split()), text)


def replace_file(path: Path, text: str) -> None:
    """Write a file whole, or not at all."""
    target = path.resolve()
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".lesson-") as folder:
        draft = Path(folder, target.name)
        with draft.open("wb") as file:
            file.write(text.encode("utf-8"))
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)
