"""One way in which the text and the scripts disagree."""

import difflib
from dataclasses import dataclass
from pathlib import Path

from lessonkit.check.blocks import Block

DIFF_LINES = 2_000  # longer texts are compared this far from their first difference


@dataclass(frozen=True)
class Mismatch:
    file: Path
    line: int
    message: str
    fix: str
    diff: tuple[str, ...] = ()
    script: Path | None = None
    verdict: str = "differs"  # or "warns" if it is about stderr, or "crashes"
    repair: tuple[Block, str] | None = None  # the block, and the content that --update gives it


def diff(old: str, new: str) -> tuple[str, ...]:
    before, after = old.split("\n")[:-1], new.split("\n")[:-1]
    same = next((n for n, (a, b) in enumerate(zip(before, after, strict=False)) if a != b), None)
    start = max((min(len(before), len(after)) if same is None else same) - 1, 0)
    window = slice(start, start + DIFF_LINES)
    lines = list(difflib.unified_diff(before[window], after[window], lineterm="", n=1))[3:]
    return tuple(" ..." if line.startswith("@@") else line for line in lines)
