"""The course's text: its blocks, the files they come from, and writing them back."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from lessonkit.check import blocks
from lessonkit.check.blocks import Block
from lessonkit.check.kinds import KINDS, Quote
from lessonkit.check.mismatch import Mismatch
from lessonkit.course import Course, original, read_text, replace_file, shown
from lessonkit.errors import Problem


@dataclass
class Text:
    course: Course
    pages: dict[Path, str] = field(default_factory=dict)
    quotes: list[Quote] = field(default_factory=list)
    faults: list[Mismatch] = field(default_factory=list)  # what is wrong without running anything

    @classmethod
    def read(cls, course: Course) -> "Text":
        text, lesson_pages = cls(course), course.lesson_pages()
        for page in [*lesson_pages, *course.manual_pages()]:
            # A student's notes, or the pages of a project around the course, are not its text.
            is_lesson = page in lesson_pages and page.name.startswith("README.")
            if is_lesson or blocks.has_marker(page.read_text("latin-1"), KINDS):
                text._add(page, read_text(page))
        text.faults += text._untranslated()
        return text

    @cached_property
    def scripts(self) -> list[Path]:
        """Return the course's scripts, listed once for each reading of the text."""
        return self.course.scripts()

    def _add(self, page: Path, content: str) -> None:
        self.pages[page] = content
        found, faults = blocks.parse(content, KINDS)
        self.faults += [Mismatch(page, fault.line, fault.message, fault.fix) for fault in faults]
        for block in found:
            try:
                self.quotes.append(self._quote(page, block))
            except ValueError as error:
                fix = "correct the marker, or delete the block"
                self.faults.append(Mismatch(page, block.line, f"{block.marker}: {error}", fix))

    def _quote(self, page: Path, block: Block) -> Quote:
        name, arguments = KINDS[block.kind].read(block.source)
        script, root = (page.parent / name).resolve() if name else None, self.course.root
        if script:
            is_there = script.is_file() or original(script).is_file()  # --update makes an edition
            if script.suffix != ".py" or not is_there or not script.is_relative_to(root):
                raise ValueError(f"the course has no script {name}")
            if script.name == "exercise.py":
                raise ValueError("students edit exercise.py, so no block may read it")
        return Quote(root, page, block, script, tuple(arguments))

    def _untranslated(self) -> Iterator[Mismatch]:
        """Find blocks that README.md has and README.ru.md lacks, or the other way round."""

        def gists(page: Path) -> list[tuple[Block, object]]:
            return [
                (q.block, (q.block.kind, q.script and original(q.script), q.arguments))
                for q in self.quotes
                if q.page == page and (q.script or q.arguments)
            ]

        for page in self.pages:
            english = page.with_name(page.name.partition(".")[0] + ".md")
            if page != english and english in self.pages:
                for one, other in ((english, page), (page, english)):
                    theirs = Counter(gist for _, gist in gists(other))
                    for block, gist in gists(one):
                        theirs[gist] -= 1
                        if theirs[gist] < 0:
                            message = f"{block.marker} is missing from {other.name}"
                            yield Mismatch(one, block.line, message, "put the block in both pages")

    def rewrite(self, mismatches: list[Mismatch]) -> None:
        """Repair stale blocks. Each page is replaced whole, or not at all."""
        for page in dict.fromkeys(mismatch.file for mismatch in mismatches):
            contents = dict(m.repair for m in mismatches if m.file == page and m.repair)
            if read_text(page) != self.pages[page]:
                raise Problem(f"{shown(page)} changed during the check. Run the command again.")
            replace_file(page, blocks.replace(self.pages[page], contents))
