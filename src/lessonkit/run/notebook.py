"""Run a notebook's code cells in order, without a kernel."""

import ast
import asyncio
import inspect
import json
import linecache
import re
from collections.abc import Callable, Iterator
from typing import Any

RUNS_ITS_BODY = ("%%time", "%%timeit", "%%capture", "%%prun", "%%writefile")
MAGIC = re.compile(r"(\s*)(?:([\w, ]+=\s*)?(%[a-z]|![^=])|\?|[\w.]+\?\??$)")


def cells(content: bytes) -> Iterator[tuple[int, str]]:
    """Yield each code cell's place among all the cells, and its code. Magics are left out."""
    try:
        found = [
            (cell["cell_type"], "".join(cell["source"])) for cell in json.loads(content)["cells"]
        ]
    except (ValueError, KeyError, TypeError) as error:
        raise ValueError(f"not a Jupyter notebook: {error!r}") from None
    for number, (kind, source) in enumerate(found, 1):
        first = source.lstrip()
        if kind == "code" and (not first.startswith("%%") or first.startswith(RUNS_ITS_BODY)):
            yield number, _without_magics(source.split("\n"))


def _without_magics(lines: list[str]) -> str:
    """Blank only the lines that Python rejects: in a string, a line may begin with % or !."""
    while True:
        try:
            ast.parse(source := "\n".join(lines) + "\n")
            return source
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            magic = MAGIC.match(lines[index].replace("%%", "%", 1))
            if not magic:
                return source
            timed = re.match(r"\s*%time\s+([^-].*)", lines[index])
            lines[index] = magic[1] + (timed[1] if timed else f"{magic[2] or ''}None")


def execute(
    path: str, scope: dict[str, Any], on_error: Callable[[Exception], None] | None = None
) -> None:
    """With `on_error`, the cells after one that fails are run too."""
    with open(path, "rb") as file:
        found = list(cells(file.read()))
    scope.setdefault("display", lambda *values, **_: print(*values))
    with asyncio.Runner() as loop:
        for number, source in found:
            name = f"{path}#cell{number}"
            linecache.cache[name] = (len(source), None, source.splitlines(True), name)
            try:
                code = compile(
                    source, name, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True
                )
                result = eval(code, scope)
                if code.co_flags & inspect.CO_COROUTINE:
                    loop.run(result)
            except Exception as error:
                if not on_error:
                    raise
                on_error(error)
