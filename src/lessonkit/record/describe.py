"""Copy a script's values into the document: bounded in size, and with secrets hidden."""

import enum
import re
from collections import Counter
from typing import Any

from lessonkit.record import secrets, values
from lessonkit.record.document import Shape, Value

PARTS, FEW_PARTS = 2_000, 40  # in one value. CHARACTERS of a string count as one part
CHARACTERS = 10
DEPTH = 8
LARGE_VALUES = 50  # under one key. After so many, a large value gets only FEW_PARTS
FORMS: dict[Any, Any] = {tuple: "tuple", set: "set", frozenset: "set", dict: "dict"}


class Describer:
    def __init__(self) -> None:
        self.hidden_keys: set[str] = set()  # fields that a state's class hides
        self.secrets: set[str] = set()  # what has been hidden, to be masked everywhere else
        self._large: Counter[str] = Counter()
        self._used = 0

    def __call__(self, value: Any, key: str = "") -> Value:
        self._used = 0
        room = PARTS if self._large[key] < LARGE_VALUES else FEW_PARTS
        described = self._named(key, value, room, DEPTH)
        if self._used > FEW_PARTS:
            self._large[key] += 1
        return described

    def _named(self, name: Any, value: Any, room: int, depth: int, shown: bool = True) -> Value:
        if type(name) is str and value is not None and type(value) is not bool:
            is_secret = secrets.is_secret(name, value) and values.size(value) != 0
            if is_secret or not shown or name in self.hidden_keys:
                self._remember(value, 4)
                return {"form": "hidden"}
        return self._value(value, room, depth)

    def _remember(self, value: Any, depth: int) -> None:
        kind = values.base(value)
        if kind is str:  # of "Bearer abc", the token may turn up alone
            text = str.__str__(value)[: PARTS * CHARACTERS]
            self.secrets |= {text, re.sub(r"^(Bearer|Basic|Token) ", "", text)}
        elif kind is bytes:
            self.secrets.add(bytes.__repr__(value)[2:-1][: PARTS * CHARACTERS])
        elif kind is int and 1_000 <= int.__abs__(value) < 10**30:
            self.secrets.add(int.__repr__(value))
        elif depth:
            inner = values.ends(value, 20, 0) if kind in values.SEQUENCES else []
            for item in inner or list((values.fields(value) or {}).values())[:20]:
                self._remember(item, depth - 1)

    def _value(self, value: Any, room: int, depth: int) -> Value:
        self._used += 1
        own, kind = type(value), values.base(value)
        if own is not kind and issubclass(own, enum.Enum):
            return {"form": "atom", "text": f"{own.__name__}.{value._name_}"}
        if kind is str:
            return self._text(str.__str__(value), max(room, 12) * CHARACTERS)
        if value is None or own is bool or (own is int and -(2**53) < value < 2**53):
            return value  # type: ignore[no-any-return]
        if kind in values.ATOMS or values.is_plain(value):
            return {"form": "atom", "text": _atom(value, kind)}
        if kind is tuple and type(names := getattr(own, "_fields", None)) is tuple:
            return self._object(
                own, dict(zip(names, tuple.__iter__(value), strict=False)), room, depth
            )
        if kind is not None:
            return self._container(value, room, depth)
        if own.__name__ == "Send" and own.__module__.startswith("langgraph"):
            return self._object(own, {"node": value.node, "arg": value.arg}, room, depth)
        if (inner := values.fields(value)) is None:
            return {"form": "atom", "text": f"<{own.__name__}>"}
        if any(parent.__name__ == "BaseMessage" for parent in own.__mro__):
            return self._message(own, inner, room, depth)
        return self._object(own, inner, room, depth)

    def _text(self, text: str, room: int) -> Value:
        self._used += min(len(text), room) // CHARACTERS
        if len(text) <= room:
            return secrets.without_passwords(text)
        head, tail = text[: room * 3 // 4], text[-room // 4 :]
        # Cut between words, so that no part of a secret is left where it would not be recognised.
        head = head[: -len(re.split(r"\s", head[-80:])[-1]) or None]
        tail = tail[len(re.split(r"\s", tail[:80])[0]) :]
        cut = secrets.without_passwords(f"{head}…{tail}")
        return {"form": "text", "text": cut, "size": len(text)}

    def _container(self, value: Any, room: int, depth: int, hidden: Any = ()) -> Shape:
        kind, length = values.base(value), values.size(value) or 0
        count = min(length, max(room // 4, 2), 200) if depth and room > 1 else 0
        head = count - count // 4
        items = values.ends(value, head, count - head) if count else []
        shape = Shape(form=FORMS.get(kind, "list"), size=length)
        if count < length:
            shape["gap"] = head
        limit, described = self._used + room, []
        for number, item in enumerate(items):
            # An item may take half of what is left, so one large item among small ones fits.
            left = limit - self._used
            share = (
                left
                if number == count - 1
                else max(left // 2 - count + number, left // (count - number))
            )
            if kind is dict:
                name, item = item
            else:  # a pair, such as ("Authorization", ...), names its second item
                name = items[0] if kind is tuple and length == 2 and number else None
            described.append(
                self._named(name, item, share, depth - 1, not hidden or name not in hidden)
            )
        if kind is dict:
            shape["keys"] = [self._value(key, 4, 2) for key, _ in items]
        shape["items"] = sorted(described, key=str) if shape["form"] == "set" else described
        return shape

    def _object(self, own: type, inner: dict[Any, Any], room: int, depth: int) -> Shape:
        hidden = [name for name, shown in (values.declared(own) or {}).items() if not shown]
        shape = self._container(inner, max(room, 4 * len(inner) * (room > 1)), depth, hidden)
        return shape | {"form": "object", "type": own.__name__}

    def _message(self, own: type, inner: dict[Any, Any], room: int, depth: int) -> Shape:
        """Keep what a person would read of a chat message."""
        calls = [*inner.get("tool_calls", ()), *inner.get("invalid_tool_calls", ())]
        parts = {
            "role": inner.get("role") or inner.get("type"),
            "name": inner.get("name"),
            "id": inner.get("type") == "remove" and inner.get("id"),
            "error": inner.get("status") == "error",
            "content": inner.get("content"),
            "calls": [{"name": call.get("name"), "args": call.get("args")} for call in calls],
        }
        shown = {key: part for key, part in parts.items() if part}
        return self._object(own, shown, max(room, 24), max(depth, 5)) | {"form": "message"}


def _atom(value: Any, kind: Any) -> str:
    if kind is bytes:
        length = bytes.__len__(value)
        return bytes.__repr__(value) if length <= 100 else f"<bytes: {length}>"
    if kind is int and int.bit_length(value) > 256:
        return f"<int: {int.bit_length(value)} bits>"
    if type(value).__module__.startswith("pathlib"):
        return f"Path({value.as_posix()!r})"
    return str(kind.__repr__(value)) if kind else repr(value)
