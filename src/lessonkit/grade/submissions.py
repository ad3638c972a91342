"""Find each student's answer in what a course platform exports: files, folders or a zip.

A zip is never unpacked. Only the chosen answers are read out of it, into memory.
"""

import io
import os
import re
import sys
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from lessonkit.course import shown
from lessonkit.errors import Problem
from lessonkit.words import listed, say

ZIP_LIMIT, FILE_LIMIT = 500_000_000, 20_000_000  # bytes, unpacked
ANSWERS = (".py", ".ipynb")
LITTER = re.compile(
    r"\.[^.].*|__MACOSX|__pycache__|venv|site-packages|Thumbs\.db|desktop\.ini", re.I
)
NO_STUDENT = re.compile(r"readme(\..*)?|index\.html?|.*\.csv", re.I)  # what a platform adds


@dataclass(frozen=True)
class File:
    name: str  # as the user knows it
    read: Callable[[], bytes]


Tree = dict[tuple[str, ...], File | None]  # None is an empty folder


@dataclass
class Submission:
    student: str
    file: str
    files: dict[str, bytes] = field(default_factory=dict)  # the answer, and then its helpers
    problem: str = ""  # why there is nothing to grade


def submissions(path: Path, exercise: str) -> list[Submission]:
    """Return a submission for each student in a file, a folder or a zip."""
    if path.is_dir() or (path.is_file() and path.suffix.lower() == ".zip"):
        tree = _folder(path) if path.is_dir() else _zip(path, str(path))
        found = [_chosen(name, own, exercise, str(path)) for name, own in _by_student(tree).items()]
    else:
        found = [one_file(path)] if path.is_file() else []
    if not found:
        raise Problem(
            say(
                "there is no answer at {path}. Name a .py file, a notebook, a folder or a zip.",
                path=path,
            )
        )
    return found


def one_file(path: Path) -> Submission:
    student = path.resolve().parent.name if path.stem == "exercise" else path.stem
    beside: Tree = {(one.name,): _on_disk(one) for one in path.parent.glob("*.py")}
    return _read(student, (path.name,), beside | {(path.name,): _on_disk(path)})


def _on_disk(path: Path) -> File:
    def read() -> bytes:
        if not path.is_file():  # a dangling link, or a pipe that would never end
            raise FileNotFoundError(shown(path))
        with path.open("rb") as file:
            return file.read(FILE_LIMIT + 1)

    return File(str(path), read)


def _folder(root: Path) -> Tree:
    tree: Tree = {}
    for folder, inner, names in os.walk(root):
        inner[:] = [name for name in inner if not LITTER.fullmatch(name)]
        parts = Path(folder).relative_to(root).parts
        tree |= {(*parts, name): None for name in inner}
        tree |= {(*parts, n): _on_disk(Path(folder, n)) for n in names if not LITTER.fullmatch(n)}
    return tree


def _zip(source: Path | io.BytesIO, name: str) -> Tree:
    try:
        try:
            archive = zipfile.ZipFile(source, metadata_encoding="utf-8")
        except UnicodeDecodeError:  # a Russian Windows writes its names so
            archive = zipfile.ZipFile(source, metadata_encoding="cp866")
    except zipfile.BadZipFile:
        raise Problem(say("{file} is not a zip, or is damaged.", file=name)) from None
    if sum(member.file_size for member in archive.infolist()) > ZIP_LIMIT:
        raise Problem(
            say(
                "{file} holds more than {n} MB, which is the limit.",
                file=name,
                n=ZIP_LIMIT // 10**6,
            )
        )

    def read(member: zipfile.ZipInfo) -> bytes:
        with archive.open(member) as file:
            return file.read(FILE_LIMIT + 1)

    tree: Tree = {}
    for member in archive.infolist():
        parts = tuple(part for part in re.split(r"[/\\]", member.filename) if part.strip("."))
        kept = next((n for n, part in enumerate(parts) if LITTER.fullmatch(part)), len(parts))
        tree |= {parts[:n]: None for n in range(1, kept + (kept < len(parts)))}
        if parts and kept == len(parts):
            is_folder = member.filename.endswith(("/", "\\"))
            tree[parts] = (
                None if is_folder else File("/".join((name, *parts)), partial(read, member))
            )
    return tree


def _inside(tree: Tree, name: str) -> Tree:
    return {parts[1:]: file for parts, file in tree.items() if parts[0] == name and parts[1:]}


def _top(tree: Tree) -> list[str]:
    return sorted(
        {p[0] for p, file in tree.items() if p[1:] or not file or not NO_STUDENT.fullmatch(p[0])}
    )


def _by_student(tree: Tree) -> dict[str, Tree]:
    """A file or a folder at the top is a student, unless one folder wraps the whole class."""
    inner = tree
    while len(top := _top(inner)) == 1 and _inside(inner, top[0]):
        inner = _inside(inner, top[0])
    is_ones_own = any(re.fullmatch(r"exercise\.\w+|lesson_\d\d", name, re.I) for name in top)
    tree = inner if len(top) > 1 and not is_ones_own else tree
    students: dict[str, Tree] = {}
    names = set(_top(tree))
    for parts, file in tree.items():
        if parts[0] in names:
            name = PurePosixPath(parts[0]).stem if file and not parts[1:] else parts[0]
            students.setdefault(unicodedata.normalize("NFC", name), {})[parts] = file
    return dict(sorted(students.items()))


def _unzipped(tree: Tree) -> Iterator[tuple[tuple[str, ...], File | None]]:
    for parts, file in tree.items():
        if file and parts[-1].lower().endswith(".zip"):  # a student may hand in a zip
            yield from (
                ((*parts, *p), f) for p, f in _zip(io.BytesIO(file.read()), file.name).items()
            )
        else:
            yield parts, file


def _chosen(student: str, tree: Tree, exercise: str, source: str) -> Submission:
    names = [file.name for file in tree.values() if file]
    place = os.path.commonpath(names) if names else source
    try:
        tree = dict(_unzipped(tree))
    except Exception as error:  # zipfile raises many kinds
        return Submission(
            student, place, problem=say("The answer cannot be read: {error}", error=error)
        )
    found = [parts for parts, file in tree.items() if file and parts[-1].lower().endswith(ANSWERS)]
    for name in ("exercise.py", "exercise.ipynb"):
        named = [parts for parts in found if parts[-1].lower() == name]
        found = [parts for parts in named if parts[-2:-1] == (exercise,)] or named or found
    if len(found) == 1:
        return _read(student, found[0], tree)
    if found:
        several = listed("/".join(parts[1:] or parts) for parts in sorted(found))
        return Submission(
            student,
            place,
            problem=say("There are several files, and no one exercise.py: {files}.", files=several),
        )
    return Submission(
        student, place, problem=say("There is no answer: no .py file and no notebook.")
    )


def _read(student: str, parts: tuple[str, ...], tree: Tree) -> Submission:
    """Read an answer, and the modules beside it that it imports."""
    answer = tree[parts]
    assert answer
    beside = {
        p[-1]: file for p, file in tree.items() if file and p[:-1] == parts[:-1] and p != parts
    }
    for name in ("exercise.py", "solution.py", "checks.py"):
        beside.pop(name, None)
    try:
        files = {
            "exercise.ipynb"
            if parts[-1].lower().endswith(".ipynb")
            else "exercise.py": answer.read()
        }
        waiting = list(files.values())
        while waiting:
            for module in re.findall(
                r"(?:import|from)\s+(\w+)", waiting.pop().decode("utf-8", "replace")
            ):
                if module not in sys.stdlib_module_names and (
                    helper := beside.pop(f"{module}.py", None)
                ):
                    waiting.append(files.setdefault(f"{module}.py", helper.read()))
    except Exception as error:  # zipfile raises many kinds: for a password, a checksum, a method
        return Submission(
            student, answer.name, problem=say("The answer cannot be read: {error}", error=error)
        )
    if any(len(content) > FILE_LIMIT for content in files.values()):
        return Submission(
            student,
            answer.name,
            problem=say(
                "The answer is larger than {n} MB, which is the limit.", n=FILE_LIMIT // 10**6
            ),
        )
    return Submission(student, answer.name, files)
