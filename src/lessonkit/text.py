"""The course's text: its blocks, the files they come from, and writing them back."""

import os
import shlex
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from lessonkit import blocks
from lessonkit.blocks import Block
from lessonkit.course import Course, read_text, shown
from lessonkit.errors import Problem


@dataclass(frozen=True)
class Quote:
    """A block on a page, with its marker taken apart."""

    page: Path
    block: Block
    script: Path | None  # None for a command
    arguments: tuple[str, ...]


@dataclass(frozen=True)
class Mismatch:
    """One way in which the text and the scripts disagree."""

    file: Path
    line: int
    message: str
    fix: str
    diff: tuple[str, ...] = ()
    script: Path | None = None
    verdict: str = "differs"  # or "warns" if it is about stderr, or "crashes"
    repair: tuple[Block, str] | None = None  # the block, and the content that --update gives it


@dataclass
class Text:
    course: Course
    pages: dict[Path, str] = field(default_factory=dict)
    quotes: list[Quote] = field(default_factory=list)
    faults: list[Mismatch] = field(default_factory=list)  # what is wrong without running anything

    @classmethod
    def read(cls, course: Course) -> "Text":
        text = cls(course)
        for page in course.lesson_pages():
            text._add(page, read_text(page))
        for page in course.manual_pages():
            # A course can live in a project whose other pages have nothing to do with it.
            if blocks.LOOKS_LIKE_MARKER.search(content := read_text(page)):
                text._add(page, content)
        text.faults += text._untranslated()
        return text

    @cached_property
    def scripts(self) -> list[Path]:
        """Return the course's scripts, listed once for each reading of the text."""
        return self.course.scripts()

    def _add(self, page: Path, content: str) -> None:
        self.pages[page] = content
        found, faults = blocks.parse(content)
        self.faults += [Mismatch(page, fault.line, fault.message, fault.fix) for fault in faults]
        for block in found:
            try:
                self.quotes.append(self._quote(page, block))
            except ValueError as error:
                fix = "correct the marker, or delete the block"
                self.faults.append(Mismatch(page, block.line, f"{block.marker}: {error}", fix))

    def _quote(self, page: Path, block: Block) -> Quote:
        if block.kind == "command":
            program, *arguments = shlex.split(block.source)
            if program != "lesson" or {"check", "init", "versions"} & set(arguments[:1]):
                raise ValueError("a block can only show lesson, or its run, explain and grade")
            return Quote(page, block, None, tuple(arguments))
        name, suffix, rest = block.source.partition(".py")
        script = (page.parent / (name + suffix)).resolve()
        if not suffix or not script.is_file() or not script.is_relative_to(self.course.root):
            raise ValueError(f"the course has no script {name}{suffix}")
        if script.name == "exercise.py":
            raise ValueError("students edit exercise.py, so no block may read it")
        arguments = [rest.strip()] if block.kind == "picture" else rest.split()
        if block.kind in ("output", "explain") and not all(map(str.isdecimal, arguments)):
            raise ValueError("only numbers may follow the script's name")
        if block.kind == "stderr" and arguments:
            raise ValueError("nothing may follow the script's name")
        return Quote(page, block, script, tuple(arguments))

    def _untranslated(self) -> Iterator[Mismatch]:
        """Find blocks that README.md has and README.ru.md lacks, or the other way round."""
        for page in self.pages:
            original = page.with_name(page.name.partition(".")[0] + ".md")
            if page != original and original in self.pages:
                for one, other in ((original, page), (page, original)):
                    theirs = Counter(q.block.marker for q in self.quotes if q.page == other)
                    for block in (q.block for q in self.quotes if q.page == one):
                        theirs[block.marker] -= 1
                        if theirs[block.marker] < 0:
                            message = f"{block.marker} is missing from {other.name}"
                            yield Mismatch(one, block.line, message, "put the block in both pages")

    def rewrite(self, mismatches: list[Mismatch]) -> None:
        """Repair stale blocks. Each page is replaced whole, or not at all."""
        for page in dict.fromkeys(mismatch.file for mismatch in mismatches):
            contents = dict(m.repair for m in mismatches if m.file == page and m.repair)
            if read_text(page) != self.pages[page]:
                raise Problem(f"{shown(page)} changed during the check. Run the command again.")
            target = page.resolve()
            descriptor, temporary = tempfile.mkstemp(dir=target.parent, prefix=".lesson-")
            try:
                with open(descriptor, "wb") as file:
                    file.write(blocks.replace(self.pages[page], contents).encode("utf-8"))
                    file.flush()
                    os.fsync(descriptor)
                shutil.copymode(target, temporary)
                os.replace(temporary, target)
            finally:
                Path(temporary).unlink(missing_ok=True)
