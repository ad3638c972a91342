"""Look at a script's values without running its code.

Nothing here calls a __repr__, __eq__, __iter__ or __deepcopy__ of the script's: those can fail,
print or never return. The work per value is bounded, however large the value is.
"""

import dataclasses
import datetime
import enum
from collections import deque
from functools import lru_cache
from itertools import islice
from typing import Any

ATOMS = (str, int, float, bool, bytes, complex, type(None))
BRACKETS: dict[Any, str] = {list: "[]", tuple: "()", deque: "[]", set: "{}", frozenset: "{}"}
HARMLESS_REPR = {"datetime", "decimal", "fractions", "uuid"}  # modules
ROOM = 300  # characters in a preview
WIDTHS = (0, 6, 12, 30)  # items taken from each end of a container, by the depth still to go


@lru_cache(maxsize=1024)
def _base(kind: type) -> Any:
    """Return the built-in type through whose own methods values of this type are read."""
    return next((base for base in (dict, *BRACKETS, *ATOMS) if issubclass(kind, base)), None)


def base(value: object) -> Any:
    return _base(_kind(value))


def _kind(value: object) -> Any:
    kind: Any = type(value)
    return object if type(kind).__hash__ is None else kind  # a metaclass can forbid hashing


@lru_cache(maxsize=1024)
def _field_names(kind: type) -> tuple[str, ...] | None:
    if dataclasses.is_dataclass(kind):
        return tuple(field.name for field in dataclasses.fields(kind))
    declared = getattr(kind, "__pydantic_fields__", None)
    return tuple(declared) if isinstance(declared, dict) else None


def fields(value: Any) -> dict[Any, Any] | None:
    """Return a shallow copy of a dict, dataclass or pydantic model. For anything else, None."""
    if base(value) is dict:
        return dict(dict.items(value))
    names = _field_names(_kind(value))
    if names is None:
        return None
    found = {}
    for name in names:
        try:
            found[name] = object.__getattribute__(value, name)
        except AttributeError:
            continue
    return found


def size(value: Any) -> int | None:
    kind = base(value)
    return kind.__len__(value) if kind in BRACKETS or kind in (dict, str) else None


def ends(value: Any, head: int, tail: int) -> list[Any]:
    """Return the first and last items of a container, or of a dict's (key, value) pairs."""
    kind = base(value)
    items = dict.items(value) if kind is dict else kind.__iter__(value)
    if kind.__len__(value) <= head + tail or kind in (set, frozenset):
        return list(islice(items, head + tail))
    if kind is tuple:
        last = tuple.__getitem__(value, slice(-tail, None))[::-1]
    else:
        last = tuple(islice(reversed(items) if kind is dict else kind.__reversed__(value), tail))
    return [*islice(items, head), *last[::-1]]


def fingerprint(value: Any, depth: int = 3) -> Any:
    """Return something to compare later, to learn whether the value was changed in place."""
    if _kind(value) in ATOMS:
        return value
    kind = base(value)
    if kind is dict or kind in BRACKETS:
        items = ends(value, WIDTHS[depth], WIDTHS[depth]) if depth else []
        if kind is dict:
            items = [part for pair in items for part in pair]
        return (size(value), [fingerprint(item, depth - 1) for item in items])
    if (inner := fields(value)) is not None:
        return fingerprint(inner, depth)
    return (id(value),)


def same(one: Any, other: Any) -> bool:
    """Are these equal? Pydantic state reaches nodes as copies, so identity is not enough."""
    if one is other or type(one) is not type(other) or size(one) != size(other):
        return one is other
    return bool(fingerprint(one, 2) == fingerprint(other, 2))


def brief(value: Any) -> str:
    """Describe a value for the middle of a sentence."""
    return preview(value, 60)


def preview(value: Any, room: int = ROOM) -> str:
    """Describe a value in about `room` characters, as repr would where that is safe."""
    if type(value) is str and len(value) <= room:  # by far the commonest case
        return repr(value)
    kind, name = base(value), type(value).__name__
    if issubclass(type(value), enum.Enum):
        return f"{name}.{value._name_}"
    if kind is str or kind is bytes:
        cut = kind.__getitem__(value, slice(room))
        return repr(cut) + ("…" if kind.__len__(value) > room else "")
    if kind is int and int.bit_length(value) > 256:
        return f"<an int of {int.bit_length(value):,} bits>"
    if kind in ATOMS:
        return repr(value) if type(value) is bool else str(kind.__repr__(value))
    if kind is not None:
        brackets = BRACKETS.get(kind, "{}")
        return brackets[0] + _items(value, room, ": ") + brackets[1]
    module = type(value).__module__
    if module.startswith("pathlib"):
        return f"Path({preview(str(value), room)})"
    if module in HARMLESS_REPR and not getattr(value, "tzinfo", None):
        return repr(value)
    if type(value) is datetime.datetime and type(value.tzinfo) is datetime.timezone:
        return repr(value)
    if name == "Send" and module.startswith("langgraph"):
        return f"Send({preview(value.node)}, {preview(value.arg, room // 2)})"
    inner = fields(value)
    if inner is None:
        return f"<{name}>"
    if module.startswith("langchain_core.messages"):
        return f"{name}({preview(inner.get('content') or inner.get('tool_calls', ''), room)})"
    return f"{name}({_items(inner, room, '=')})"


def _items(value: Any, room: int, separator: str) -> str:
    """Describe a container's first items and its last, which is where a growing list grows."""
    length, kind = size(value) or 0, base(value)
    if room < 36:
        return "…" if length else ""
    share = room * 4 // 5 if length == 1 else room // 2

    def part(item: Any) -> str:
        if kind is not dict:
            return preview(item, share)
        key = item[0] if separator == "=" else preview(item[0], 40)
        return f"{key}{separator}{preview(item[1], share)}"

    items = ends(value, 8, 0) if length <= 8 else ends(value, 3, 1)
    parts = [part(item) for item in items[-1:]]
    for item in items[:-1]:
        if len(parts) > 1 and sum(map(len, parts)) > room * 2 // 3:
            break
        parts.insert(-1, part(item))
    if kind in (set, frozenset):
        parts.sort()
    if length > len(parts):
        parts.insert(-1, f"… {length - len(parts):,} more")
    return ", ".join(parts) + ("," if kind is tuple and length == 1 else "")


def describe_error(error: BaseException) -> str:
    """Return the first line of an error's message. Only errors are asked to speak."""
    try:
        return str(error).strip().partition("\n")[0][:ROOM]
    except Exception:
        return ""


def error_line(error: BaseException) -> str:
    return f"{type(error).__name__}: {describe_error(error)}"
