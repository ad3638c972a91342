"""Speak to GitHub Actions: annotations on lines of the text, and the job summary."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from lessonkit.check.mismatch import Mismatch
from lessonkit.course import shown
from lessonkit.terminal import plain


def annotations(mismatches: Iterable[Mismatch]) -> Iterator[str]:
    """Yield a workflow command per mismatch, when running on GitHub Actions."""
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return
    workspace = Path(os.environ.get("GITHUB_WORKSPACE", ".")).resolve()
    for mismatch in mismatches:
        file = _escape([shown(mismatch.file, workspace)]).replace(":", "%3A").replace(",", "%2C")
        fix = f"Fix: {mismatch.fix}".split("\n")
        message = _escape([mismatch.message, *mismatch.diff[:40], *fix])
        yield f"::error file={file},line={mismatch.line}::{message}"


def _escape(lines: list[str]) -> str:
    return "%0A".join(plain(line).replace("%", "%25") for line in lines)


def add_to_summary(markdown: Iterable[str]) -> None:
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(path, "a", encoding="utf-8") as summary:
            summary.writelines(f"{line}\n" for line in markdown)
