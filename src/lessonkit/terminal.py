"""The one place that prints, and the helpers that make lines fit for a terminal."""

import io
import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable
from typing import Any

import click

# Control codes, marks that reverse the text's direction, and halves of surrogate pairs.
UNPRINTABLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
STYLES: dict[str, dict[str, Any]] = {
    "good": {"fg": "green"},
    "bad": {"fg": "red"},
    "warn": {"fg": "yellow"},
    "name": {"fg": "cyan"},
    "strong": {"bold": True},
    "faint": {"dim": True},
}


def width() -> int:
    return min(max(shutil.get_terminal_size().columns, 40), 120)


def height() -> float:
    return shutil.get_terminal_size().lines if sys.stdout.isatty() else float("inf")


def plain(text: str) -> str:
    """Spell out the characters that a terminal would obey instead of showing."""
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def paint(text: str, style: str = "") -> str:
    """Return text that is safe to print. All text from scripts and pages goes through here."""
    return click.style(plain(text), **STYLES[style]) if style else plain(text)


def wrap(
    text: str, room: int, first: str = "", rest: str | None = None, style: str = ""
) -> list[str]:
    """Wrap a paragraph at spaces, so that paths and names stay whole."""
    lines = textwrap.wrap(
        plain(text),
        room,
        initial_indent=first,
        subsequent_indent=" " * len(first) if rest is None else rest,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [paint(line, style) for line in lines]


def typed(command: str) -> str:
    """Return a `lesson` command as this user has to type it."""
    return f"uv run {command}" if os.environ.get("UV_RUN_RECURSION_DEPTH") else command


def use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def show(lines: Iterable[str], *, aside: bool = False) -> None:
    """Print lines: in colour on a terminal, to stderr if they are an aside."""
    click.echo("\n".join(lines), err=aside, color=False if os.environ.get("NO_COLOR") else None)


def as_printed(lines: Iterable[str]) -> str:
    """Return what show() would print, for another process to print."""
    text = "\n".join(lines) + "\n"
    return (
        text
        if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.name != "nt"
        else click.unstyle(text)
    )


def show_json(document: object) -> None:
    click.echo(json.dumps(document))


def as_block(lines: Iterable[str]) -> str:
    return "".join(click.unstyle(line).rstrip() + "\n" for line in lines)


def complain(reason: object) -> None:
    show([paint(f"lesson: {reason}", "bad")], aside=True)
