"""Read from a function's source what a run cannot show: which keys it asks its input for.

`state.get("gold")` on a state with no "gold" leaves no trace at run time. And a node that returns
["bong"] to a list that holds ["bong"] is an echo only if it took that list from its input.
"""

import ast
import functools
import inspect
import linecache
import os
import sys
import sysconfig
import traceback
from dataclasses import dataclass, field
from types import CodeType, FrameType, FunctionType
from typing import Any

from .records import END, Failure, Place
from .values import describe_error

LIBRARIES = (os.path.dirname(__file__) + os.sep, sysconfig.get_path("stdlib") + os.sep, "<frozen")
BUNDLED = os.path.join(os.path.dirname(os.path.dirname(__file__)), "bundled")
WHOLE = "*"  # stands for the input itself, among the names of its keys
# Calls whose result still holds what they were given.
COPIES = {"list", "tuple", "dict", "sorted", "copy", "deepcopy", "replace", "asdict", "vars"}
COPIES |= {"model_copy", "model_dump", "round", "int", "float", "cast", "Command"}
Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


def is_users(file: str) -> bool:
    """Is this file the script's own? The course that comes inside the package counts as such."""
    if file.startswith(BUNDLED):
        return True
    return not file.startswith(LIBRARIES) and f"-packages{os.sep}" not in file


def caller() -> Place:
    """Return the innermost line of the script's own code that is now running."""
    frame: FrameType | None = sys._getframe(1)
    while frame and not is_users(frame.f_code.co_filename):
        frame = frame.f_back
    return {"file": frame.f_code.co_filename, "line": frame.f_lineno} if frame else nowhere()


def raised_at(error: BaseException) -> Place | None:
    """Return the innermost line of the script's own code that an error passed through."""
    place: Place | None = None
    for frame, line in traceback.walk_tb(error.__traceback__):
        if is_users(frame.f_code.co_filename):
            place = {"file": frame.f_code.co_filename, "line": line}
    return place


def failure(error: BaseException) -> Failure:
    """Describe an error, with the innermost line of the script's own code that it passed."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        place: Place | None = {"file": error.filename, "line": error.lineno}
        return Failure(type=type(error).__name__, message=error.msg, place=place)
    place = raised_at(error)
    return Failure(type=type(error).__name__, message=describe_error(error), place=place)


def nowhere() -> Place:
    return {"file": os.path.abspath(sys.argv[0]), "line": 1}


@dataclass
class Reading:
    """What a function, with the helpers it hands its input to, appears to do."""

    place: Place | None = None  # None if there is no source to read
    reads: dict[str, Place] = field(default_factory=dict)
    optional: set[str] = field(default_factory=set)  # read in a way that cannot raise
    assigns: dict[str, Place] = field(default_factory=dict)  # keys that it gives a value
    carries: set[str] = field(default_factory=set)  # keys whose new value holds their old one
    strings: set[str] = field(default_factory=set)
    sends: set[str] = field(default_factory=set)

    def hands_back(self, key: str) -> bool:
        return key in self.carries or (WHOLE in self.carries and key not in self.assigns)


def read(function: Any) -> Reading:
    reading = Reading()
    _read_into(reading, function, 0, set())
    return reading


def _read_into(reading: Reading, function: Any, position: int, seen: set[Any]) -> None:
    """Add what `function` does with its argument at `position`."""
    while isinstance(function, functools.partial):
        function, position = function.func, position + len(function.args)
    if inspect.ismethod(function):
        function, position = function.__func__, position + 1
    elif callable(function) and not isinstance(function, FunctionType):
        function, position = inspect.getattr_static(type(function), "__call__", None), position + 1
    if not isinstance(function, FunctionType) or (function, position) in seen:
        return
    seen.add((function, position))
    function = inspect.unwrap(function)
    tree = _definition(function.__code__) if isinstance(function, FunctionType) else None
    if tree is None:
        return
    scope = function.__globals__ | _closure(function)
    parameters = [argument.arg for argument in (*tree.args.posonlyargs, *tree.args.args)]
    if position >= len(parameters):  # a decorator's wrapper(*args): look at what it wraps
        for wrapped in _closure(function).values():
            if type(wrapped) is FunctionType:
                _read_into(reading, wrapped, position, seen)
        return
    reader = _Reader(reading, function.__code__.co_filename, parameters[position], scope)
    reading.place = reading.place or reader.place(tree)
    for statement in [ast.Return(tree.body)] if isinstance(tree, ast.Lambda) else tree.body:
        reader.visit(statement)
    for helper, index in reader.helpers:
        _read_into(reading, helper, index, seen)


def _closure(function: FunctionType) -> dict[str, Any]:
    found = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        try:
            found[name] = cell.cell_contents
        except ValueError:  # not assigned yet
            continue
    return found


@functools.cache
def _functions(file: str) -> dict[int, list[Function]]:
    found: dict[int, list[Function]] = {}
    try:
        tree = ast.parse("".join(linecache.getlines(file)))
    except (SyntaxError, ValueError):
        return found
    for node in ast.walk(tree):
        if isinstance(node, Function):
            first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
            found.setdefault(first, []).append(node)
    return found


def _definition(code: CodeType) -> Function | None:
    if not is_users(code.co_filename):
        return None
    candidates = _functions(code.co_filename).get(code.co_firstlineno, [])
    candidates = [node for node in candidates if getattr(node, "name", "<lambda>") == code.co_name]
    if len(candidates) > 1 and hasattr(code, "co_positions"):  # several lambdas on one line
        spans = {(start, end) for _, _, start, end in code.co_positions()}
        bodies = [(node, node.body) for node in candidates if isinstance(node, ast.Lambda)]
        candidates = [n for n, body in bodies if (body.col_offset, body.end_col_offset) in spans]
    return candidates[0] if len(candidates) == 1 else None


class _Reader(ast.NodeVisitor):
    def __init__(self, reading: Reading, file: str, parameter: str, scope: dict[str, Any]) -> None:
        self.reading, self.file, self.parameter, self.scope = reading, file, parameter, scope
        self.held: dict[str, set[str]] = {parameter: {WHOLE}}  # variable: keys that it holds
        self.helpers: list[tuple[FunctionType, int]] = []

    def place(self, node: ast.expr | ast.stmt) -> Place:
        return {"file": self.file, "line": node.lineno}

    def is_input(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Name) and node.id == self.parameter

    def string(self, node: ast.AST | None) -> str | None:
        value = node.value if isinstance(node, ast.Constant) else None
        if isinstance(node, ast.Name):
            value = self.scope.get(node.id)
        return value if type(value) is str else None

    def key_read(self, node: ast.AST) -> tuple[str | None, bool]:
        """If the node reads a key of the input, return the key and whether it may be absent."""
        match node:
            case ast.Subscript(owner, key, ast.Load()) if self.is_input(owner):
                return self.string(key), False
            case ast.Call(ast.Attribute(owner, "get"), [key, *_]) if self.is_input(owner):
                return self.string(key), True
            case ast.Call(ast.Name("getattr" | "hasattr"), [owner, key, *_]) if self.is_input(
                owner
            ):
                return self.string(key), True
            case ast.Compare(key, [ast.In() | ast.NotIn()], [owner]) if self.is_input(owner):
                return self.string(key), True
            case ast.Attribute(owner, name, ast.Load()) if self.is_input(owner):
                return name, False
        return None, False

    def holds(self, node: ast.AST | None) -> set[str]:
        """Return the keys of the input whose values survive, whole, in an expression's value."""
        parts: list[Any] = []
        if node is None or isinstance(node, ast.Compare):
            return set()
        if key := self.key_read(node)[0]:
            return {key}
        match node:
            case ast.Name(name):
                return self.held.get(name, set())
            case ast.BinOp(left, ast.Add() | ast.BitOr(), right) | ast.IfExp(_, left, right):
                parts = [left, right]
            case ast.BinOp(part, ast.Sub()) | ast.Subscript(part, ast.Slice(None, None)):
                parts = [part]
            case ast.ListComp(ast.Name(), [ast.comprehension(_, part, [])]) | ast.Await(part):
                parts = [part]
            case ast.BoolOp(_, values):
                parts = values
            case ast.List(items) | ast.Tuple(items) | ast.JoinedStr(items):
                parts = [i.value for i in items if isinstance(i, ast.Starred | ast.FormattedValue)]
            case ast.Dict(keys, values):
                parts = [value for key, value in zip(keys, values, strict=True) if key is None]
            case ast.Call(ast.Name(name) | ast.Attribute(_, name) as function, args, keywords):
                if name in COPIES:
                    parts = [*args, getattr(function, "value", None)]
                    parts += [k.value for k in keywords if k.arg in (None, "update")]
                elif name not in ("sum", "len", "max", "min") and self.helper(function):
                    parts = [arg for arg in args if not self.is_input(arg)]
        return {key for part in parts for key in self.holds(part)}

    def helper(self, node: ast.AST) -> FunctionType | None:
        function = self.scope.get(node.id) if isinstance(node, ast.Name) else None
        return function if type(function) is FunctionType else None

    def assign(self, key: str | None, value: ast.expr, *, keeps_old: bool = False) -> None:
        if key is not None:
            self.reading.assigns.setdefault(key, self.place(value))
            if keeps_old or key in self.holds(value):
                self.reading.carries.add(key)

    def store(self, target: ast.expr, value: ast.expr, *, adds: bool) -> None:
        match target:
            case ast.Name(name):
                self.held[name] = self.holds(value) | (self.holds(target) if adds else set())
            case ast.Subscript(owner, key):
                keeps_old = adds and WHOLE in self.holds(owner)
                self.assign(self.string(key), value, keeps_old=keeps_old)
            case ast.Attribute(owner, name):
                self.assign(name, value, keeps_old=adds and WHOLE in self.holds(owner))

    def visit(self, node: ast.AST) -> None:
        key, optional = self.key_read(node)
        if key and isinstance(node, ast.expr):
            self.reading.reads.setdefault(key, self.place(node))
            if optional:
                self.reading.optional.add(key)
        if (text := self.string(node)) is not None:
            self.reading.strings.add(text)
        match node:
            case ast.Lambda(ast.arguments(args=args)) | ast.FunctionDef(
                _, ast.arguments(args=args)
            ):
                if any(argument.arg == self.parameter for argument in args):
                    return  # in there the name means something else
            case ast.Name("END"):
                self.reading.strings.add(END)
            case ast.Return(value) if WHOLE in self.holds(value):
                self.reading.carries.add(WHOLE)
            case ast.Dict(keys, values):
                for name, item in zip(keys, values, strict=True):
                    self.assign(self.string(name), item)
            case ast.Call(function, args, keywords):
                for keyword in keywords:
                    self.assign(keyword.arg, keyword.value)
                if helper := self.helper(function):
                    self.helpers += [(helper, i) for i, a in enumerate(args) if self.is_input(a)]
                if ast.unparse(function).endswith("Send") and args and self.string(args[0]):
                    self.reading.sends.add(self.string(args[0]) or "")
        self.generic_visit(node)
        match node:
            case ast.Assign([target, *_], value) | ast.AnnAssign(target, _, ast.expr() as value):
                self.store(target, value, adds=False)
            case ast.AugAssign(target, _, value):
                self.store(target, value, adds=True)
