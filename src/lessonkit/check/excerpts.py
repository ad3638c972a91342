"""Cut out what a block shows: definitions from a script, numbered cases from its output."""

import ast
import re
from importlib.util import decode_source

CASE = re.compile(r"(\d+)\. ")


class Missing(Exception):
    """A block names something that is not there."""


def definitions(source: bytes, names: list[str]) -> str:
    """Return top-level functions, classes and constants, by name."""
    try:
        text = decode_source(source)
        tree = ast.parse(text)
    except (SyntaxError, ValueError) as error:
        raise Missing(f"it is not valid Python: {error}") from None
    lines, found = text.split("\n"), {}
    for node in tree.body:
        first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.AsyncFunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Assign(targets=[ast.Name(id=name)])
                | ast.AnnAssign(target=ast.Name(id=name))
            ):
                found[name] = "\n".join(lines[first - 1 : node.end_lineno]) + "\n"
    for name in names:
        if name not in found:
            raise Missing(f"it defines no {name}")
    return "\n\n".join(found[name] for name in names) if names else text.rstrip("\n") + "\n"


def cases(output: str) -> dict[str, str]:
    """Split output at the lines that begin "1. ", "2. "... Every line belongs to a case."""
    lines = [line + "\n" for line in output.split("\n")[:-1]]
    number = next((start[1] for start in map(CASE.match, lines) if start), "1")
    found: dict[str, list[str]] = {}
    for line in lines:
        if start := CASE.match(line):
            number = start[1]
        found.setdefault(number, []).append(line)
    return {number: "".join(case) for number, case in found.items()}
