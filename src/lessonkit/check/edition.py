"""A lesson's English edition: its scripts again, with the phrases of en/phrases.toml put in.

Readers edit these files. So each ends with a stamp of what was written, and one that no longer
fits its stamp is never overwritten.
"""

import ast
import hashlib
import re
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path

from lessonkit.check.excerpts import Missing
from lessonkit.check.mismatch import Mismatch, diff
from lessonkit.course import PHRASES, Course, original, read_table, replace_file, shown

STAMP = re.compile(r"\n\n# Made from .* Stamp: (\w+)\n+\Z")
LITERAL = re.compile(r"""([a-zA-Z]*("{3}|'{3}|"|'))(.*)\2""", re.DOTALL)
FIELD = re.compile(r"\{[^{}]*\}")


def _stamp(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _russian_literals(node: ast.AST) -> Iterator[ast.expr]:
    if not isinstance(node, ast.Constant | ast.JoinedStr):
        for child in ast.iter_child_nodes(node):
            yield from _russian_literals(child)
    elif re.search("[А-яЁё]", ast.unparse(node)):
        yield node


def derived(script: Path) -> str:
    """Return what a script of the edition should hold. Its lines keep their numbers."""
    source, table = original(script), read_table(script.with_name(PHRASES))
    try:
        text = decode_source(source.read_bytes())
        literals = [
            ast.get_source_segment(text, node) or "" for node in _russian_literals(ast.parse(text))
        ]
    except (SyntaxError, ValueError) as error:
        raise Missing(f"{source.name} is not valid Python: {error}") from None
    for literal in sorted(set(literals), key=len, reverse=True):
        text = text.replace(literal, _in_english(literal, table))
    text = (
        text.replace("Path(__file__).parents[1]", "Path(__file__).parents[2]").rstrip("\n") + "\n"
    )
    return f"{text}\n\n# Made from ../{source.name} and {PHRASES}. Stamp: {_stamp(text)}\n"


def _in_english(literal: str, table: dict[str, str]) -> str:
    parts = LITERAL.fullmatch(literal)
    opening, quote, body = parts.groups() if parts else ("", "", literal)
    fields = FIELD.findall(body) if "f" in opening.lower() else []
    phrase = FIELD.sub("{}", body) if fields else body
    if phrase not in table:
        raise Missing(f'{PHRASES} lacks the phrase "{phrase}"')
    english = table[phrase].replace(quote, f"\\{quote}") if quote else table[phrase]
    if fields and english.count("{}") != len(fields):
        raise Missing(f'in {PHRASES}, "{phrase}" and its English differ in their number of {{}}')
    return opening + (english.format(*fields) if fields else english) + quote


def _is_untouched(text: str) -> bool:
    stamp = STAMP.search(text)
    return stamp is not None and stamp[1] == _stamp(text[: stamp.start()])


def examine(
    course: Course, scripts: list[Path], *, update: bool
) -> tuple[list[Path], list[Mismatch]]:
    """Return the files that were brought up to date, and what is wrong with the others."""
    updated, wrong = [], []
    for script in (path for path in scripts if original(path) != path):
        name = shown(script, course.root)
        try:
            fresh = derived(script)
        except Missing as reason:
            fix = "mend that, then:\nlesson check --update"
            wrong.append(
                Mismatch(
                    script.with_name(PHRASES),
                    1,
                    f"{name} cannot be made: {reason}",
                    fix,
                    (),
                    script,
                )
            )
            continue
        held = script.read_text("utf-8-sig", "replace") if script.exists() else ""
        if held == fresh:
            continue
        if held and not _is_untouched(held):
            message = f"{name} has been edited, so --update leaves it and its blocks alone"
            fix = (
                f"to keep the edit, rename the file to my_{script.name}. To change the lesson, "
                "make "
                f"the edit in ../{script.name} and delete this file. Then:\nlesson check --update"
            )
            wrong.append(Mismatch(script, 1, message, fix, diff(fresh, held), script))
        elif update:
            replace_file(script, fresh)
            updated.append(script)
        else:
            message = f"{name} is stale: it is made from ../{script.name} and {PHRASES}"
            fix = "if the change is meant:\nlesson check --update"
            wrong.append(Mismatch(script, 1, message, fix, diff(held, fresh), script))
    return updated, wrong
