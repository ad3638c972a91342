"""Read from a function's source what a run cannot show: which keys it asks its input for.

`state.get("gold")` on a state with no "gold" leaves no trace at run time. And a node that returns
["bong"] to a list that holds ["bong"] is an echo only if it took that list from its input.
"""

import ast
import functools
import inspect
import linecache
import textwrap
from dataclasses import dataclass, field
from types import CodeType, FunctionType
from typing import Any

from lessonkit.record import places, secrets
from lessonkit.record.document import END, WHOLE, Place

# Calls whose result still holds what they were given.
COPIES = {"list", "tuple", "dict", "sorted", "copy", "deepcopy", "replace", "asdict", "vars"}
COPIES |= {"model_copy", "model_dump", "round", "int", "float", "cast", "Command"}
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


@dataclass
class Source:
    """A function's text, and what it appears to do. See Reading in document.py."""

    file: str = ""  # as Python names it
    place: Place | None = None  # None if there is no source to read
    text: str = ""
    reads: dict[str, Place] = field(default_factory=dict)
    optional: set[str] = field(default_factory=set)
    assigns: dict[str, Place] = field(default_factory=dict)
    carries: set[str] = field(default_factory=set)
    strings: set[str] = field(default_factory=set)
    sends: set[str] = field(default_factory=set)
    computes: bool = False


def read(function: Any) -> Source:
    reading = Source()
    _read_into(reading, function, 0, set())
    return reading


def _read_into(reading: Source, function: Any, position: int, seen: set[Any]) -> None:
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
    if not reading.place:
        reading.file, reading.place = reader.file, reader.place(tree)
        lines = linecache.getlines(reader.file)[tree.lineno - 1 : tree.end_lineno]
        reading.text = secrets.masked_code(textwrap.dedent("".join(lines)).rstrip())
    for statement in [ast.Return(tree.body)] if isinstance(tree, ast.Lambda) else tree.body:
        reader.visit(statement)
        reading.computes |= reading.place == reader.place(tree) and reader.computes(statement)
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


def _definition(code: CodeType) -> Definition | None:
    candidates = [
        node
        for node in places.nodes_in(code.co_filename)
        if isinstance(node, Definition)
        and getattr(node, "name", "<lambda>") == code.co_name
        and [*getattr(node, "decorator_list", ()), node][0].lineno == code.co_firstlineno
    ]
    if len(candidates) > 1:  # several lambdas on one line
        spans = {(start, end) for _, _, start, end in code.co_positions()}
        bodies = [(node, node.body) for node in candidates if isinstance(node, ast.Lambda)]
        candidates = [n for n, body in bodies if (body.col_offset, body.end_col_offset) in spans]
    return candidates[0] if len(candidates) == 1 else None


class _Reader(ast.NodeVisitor):
    def __init__(self, reading: Source, file: str, parameter: str, scope: dict[str, Any]) -> None:
        self.reading, self.file, self.parameter, self.scope = reading, file, parameter, scope
        self.held: dict[str, set[str]] = {parameter: {WHOLE}}  # variable: keys that it holds
        self.spelt: set[str] = set()  # variables that have only had values that are spelt out
        self.helpers: list[tuple[FunctionType, int]] = []

    def place(self, node: ast.expr | ast.stmt) -> Place:
        return places.at(self.file, node.lineno)

    def is_input(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Name) and node.id == self.parameter

    def string(self, node: ast.AST | None) -> str | None:
        value = node.value if isinstance(node, ast.Constant) else None
        if isinstance(node, ast.Name):
            value = self.scope.get(node.id)
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):  # Stage.SOAK
            owner = self.scope.get(node.value.id)
            if issubclass(type(owner), type):
                value = inspect.getattr_static(owner, "_member_map_", vars(owner)).get(node.attr)
        return str.__str__(value) if issubclass(type(value), str) else None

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

    def computes(self, statement: ast.stmt) -> bool:
        returned = [node.value for node in ast.walk(statement) if isinstance(node, ast.Return)]
        return not all(map(self.is_spelt_out, returned))

    def is_spelt_out(self, node: ast.AST | None) -> bool:
        """Can one read from this return value where it leads: a plain update, or literal names?"""
        match node:
            case None | ast.Constant() | ast.Dict() | ast.DictComp():
                return True
            case ast.Name(name) if name == self.parameter or name in self.spelt:
                return True
            case ast.IfExp(_, one, other) | ast.BinOp(one, ast.Add() | ast.BitOr(), other):
                return self.is_spelt_out(one) and self.is_spelt_out(other)
            case ast.List(items) | ast.Tuple(items) | ast.BoolOp(_, items):
                return all(map(self.is_spelt_out, items))
            case ast.ListComp(item) | ast.Starred(item) | ast.Call(ast.Name("Send"), [item, *_]):
                return self.is_spelt_out(item)
            case ast.Call(ast.Name("Command" | "dict"), _, keywords):
                return all(self.is_spelt_out(k.value) for k in keywords if k.arg in ("goto", None))
        return self.string(node) is not None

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
                is_new = name not in self.held or name in self.spelt
                (self.spelt.add if is_new and self.is_spelt_out(value) else self.spelt.discard)(
                    name
                )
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
                if "Send" in (getattr(function, "id", ""), getattr(function, "attr", "")):
                    named = [*args, *(k.value for k in keywords if k.arg == "node")]
                    self.reading.sends.update(filter(None, map(self.string, named[:1])))
        self.generic_visit(node)
        match node:
            case ast.Assign([target, *_], value) | ast.AnnAssign(target, _, ast.expr() as value):
                self.store(target, value, adds=False)
            case ast.AugAssign(target, _, value):
                self.store(target, value, adds=True)
