"""Find the user's own lines: of a call, of an error, of a definition."""

import ast
import functools
import linecache
import os
import re
import sys
import threading
import traceback
from collections.abc import Iterable, Iterator
from types import FrameType
from typing import Any

from lessonkit.record import secrets
from lessonkit.record.document import END, START, Failure, Place

PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
LIBRARIES = (PACKAGE, os.path.dirname(traceback.__file__) + os.sep, "<frozen")
CELL = re.compile(r"(.*\.ipynb)#cell(\d+)")  # the file name that run/notebook.py gives a cell
MESSAGE = 400  # characters kept of an error's message


@functools.lru_cache(maxsize=1024)
def is_users(file: str) -> bool:
    """Is this file the script's own? The course that comes inside the package counts as such."""
    if file.startswith(PACKAGE + "bundled"):
        return True
    is_installed = re.search(r"[/\\](site|dist)-packages[/\\]", file)
    return not file.startswith(LIBRARIES) and not is_installed


def at(file: str, line: int) -> Place:
    code = secrets.masked_code(linecache.getline(file, line).strip()[:1000])
    place = Place(file=file, line=line, code=code)
    shell = getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
    if cell := CELL.fullmatch(file):
        place["file"], place["cell"] = cell[1], int(cell[2])
    elif shell and (label := shell.compile.format_code_name(file)):
        place["file"], place["cell"] = "", int(re.sub(r"\D", "", label[1]) or 0)
    return place


def nowhere() -> Place:
    return Place(file=os.path.abspath(sys.argv[0]), line=1, code="")


def _frames(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def caller(through: str = "") -> Place:
    """Return the innermost line of the user's own code that is now running.

    If it got here by way of any library file but `through`, it is marked so.
    """
    is_direct = True
    for frame in _frames(sys._getframe(1)):
        if is_users(file := frame.f_code.co_filename):
            place = at(file, frame.f_lineno)
            return place if is_direct or not through else place | {"library": True}
        is_direct &= file == through or file.startswith(PACKAGE)
    # A pool's thread, as under batch(), works for the line at which the main thread waits.
    for frame in _frames(sys._current_frames().get(threading.main_thread().ident or 0)):
        if is_users(frame.f_code.co_filename):
            return at(frame.f_code.co_filename, frame.f_lineno)
    return nowhere()


def raised_at(error: BaseException) -> Place | None:
    """Return the innermost line of the user's own code that an error passed through."""
    lines = [(frame.f_code.co_filename, n) for frame, n in traceback.walk_tb(error.__traceback__)]
    return next((at(file, line) for file, line in reversed(lines) if is_users(file)), None)


def failure(error: BaseException) -> Failure:
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        return Failure(
            type="SyntaxError", message=error.msg, place=at(error.filename, error.lineno)
        )
    try:
        message = str(error)  # only errors are asked to speak
    except Exception:
        message = ""
    # pydantic quotes its input with the middle left out, in which no secret can be recognised.
    message = re.sub(r"\[type=\w+, input_value=.*|For (troubleshooting|further).*", "", message)
    message = secrets.without_passwords(" ".join(message.split()))
    if len(message) > MESSAGE:
        message = message[:MESSAGE].rpartition(" ")[0] + "…"
    found = Failure(type=type(error).__name__, message=message, place=raised_at(error))
    if isinstance(error, ModuleNotFoundError) and "." not in (error.name or "."):
        found["missing_package"] = True
    return found


def nodes_in(file: str) -> list[ast.AST]:
    """Return the definitions and calls in a file of the user's, as it is now."""
    if not is_users(file):
        return []
    linecache.checkcache(file)
    return _nodes("".join(linecache.getlines(file)))


@functools.lru_cache(maxsize=32)
def _nodes(text: str) -> list[ast.AST]:
    kinds = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef, ast.Call)
    try:
        return [node for node in ast.walk(ast.parse(text)) if isinstance(node, kinds)]
    except (SyntaxError, ValueError):
        return []


def builder_calls(files: Iterable[str]) -> dict[tuple[Any, ...], Place]:
    """Find the lines that built a graph, for one that was built before the recording began.

    Each is keyed by its method and the names in its arguments. One that stands twice is left out.
    """
    found: dict[tuple[Any, ...], list[Place]] = {}
    for file in files:
        for node in nodes_in(file):
            match node:
                case ast.Call(ast.Attribute(_, "add_edge" as method) as call, [source, target]):
                    key: tuple[Any, ...] = (method, _spelt(source), _spelt(target))
                case ast.Call(
                    ast.Attribute(_, "add_node" | "add_conditional_edges" as method) as call,
                    [name, *_],
                ):
                    key = (method, _spelt(name))
                case _:
                    continue
            found.setdefault(key, []).append(at(file, call.end_lineno or call.lineno))
    return {key: places[0] for key, places in found.items() if len(places) == 1}


def _spelt(node: ast.expr) -> Any:
    match node:
        case ast.Constant(name):
            return name
        case ast.Name(name):
            return {"START": START, "END": END}.get(name, name)
        case ast.List(names):
            return tuple(map(_spelt, names))
    return None


def declarations(schema: Any, files: Iterable[str]) -> dict[str, Place]:
    """Return the line of each key of a schema, as far as the user's own classes declare them."""
    own = getattr(sys.modules.get(schema.__module__), "__file__", None)
    found: dict[str, Place] = {}
    for parent in getattr(schema, "__orig_bases__", schema.__bases__):
        if isinstance(parent, type) and parent is not object:
            found |= declarations(parent, files)
    for file in [own] if own else files:
        found |= _declared(file, schema.__name__, sys.maxsize)
    return found


def _declared(file: str, name: str, before: int) -> dict[str, Place]:
    """Follow bases by name too: in Python 3.11 a TypedDict forgets its own."""
    found: dict[str, Place] = {}
    for node in nodes_in(file):
        if isinstance(node, ast.ClassDef) and node.name == name and node.lineno < before:
            for base in (base for base in node.bases if isinstance(base, ast.Name)):
                found |= _declared(file, base.id, node.lineno)
            lines = [line.target for line in node.body if isinstance(line, ast.AnnAssign)]
            found |= {key.id: at(file, key.lineno) for key in lines if isinstance(key, ast.Name)}
    return found


def is_own_class(schema: Any) -> bool:
    module = sys.modules.get(schema.__module__)
    return schema.__module__ != "builtins" and is_users(getattr(module, "__file__", None) or "")
