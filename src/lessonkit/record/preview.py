"""Read the document's values, and write them on one line, much as Python would."""

from lessonkit.record.document import Shape, Value
from lessonkit.record.secrets import MASK

ROOM = 300  # characters in a preview
BRACKETS = {"list": "[]", "tuple": "()", "set": "{}", "dict": "{}", "object": "()"}
ROLES = ("user", "human", "assistant", "ai", "system", "tool")


def form(value: Value) -> str:
    return value["form"] if isinstance(value, dict) else "text" if type(value) is str else "atom"


def items(value: Value) -> list[Value]:
    return value.get("items", []) if isinstance(value, dict) else []


def named(value: Value) -> dict[str, Value]:
    """Return the items of a dict, an object or a message that have a name."""
    keys = value.get("keys", []) if isinstance(value, dict) else []
    return {k: item for k, item in zip(keys, items(value), strict=False) if isinstance(k, str)}


def size(value: Value) -> int | None:
    return (
        value.get("size") if isinstance(value, dict) else len(value) if type(value) is str else None
    )


def said(value: Value) -> tuple[Value, Value] | None:
    """Return the role and content of a chat message, in any of the forms that LangChain takes."""
    role, content = named(value).get("role"), named(value).get("content")
    if form(value) == "tuple" and size(value) == len(items(value)) == 2:
        role, content = items(value)
    if form(value) != "message" and role not in ROLES:
        return None
    return {"user": "human", "assistant": "ai"}.get(str(role), role), content


def brief(value: Value) -> str:
    """Describe a value for the middle of a sentence."""
    return preview(value, 60)


def preview(value: Value, room: int = ROOM) -> str:
    """Describe a value in about `room` characters."""
    if not isinstance(value, dict):
        is_long = isinstance(value, str) and len(value) > room
        return f"{str(value)[:room]!r}…" if is_long else repr(value)
    match value["form"]:
        case "hidden":
            return MASK
        case "atom":
            return value["text"]
        case "text":
            return f"{value['text'][:room]!r}…"
        case "message":
            return _message(named(value), room)
        case "set" if not value["size"]:
            return "set()"
    opening, closing = BRACKETS[value["form"]][0], BRACKETS[value["form"]][1]
    return value.get("type", "") + opening + _inside(value, room) + closing


def _inside(value: Shape, room: int) -> str:
    """Describe a container's first items and its last, which is where a growing list grows."""
    length, held = value["size"], value["items"]
    if room < 36 or not held:
        return "…" if length else ""
    share = room * 4 // 5 if length == 1 else room // 2

    def part(index: int) -> str:
        if "keys" not in value:
            return preview(held[index], share)
        key = value["keys"][index]
        label = f"{key}=" if value["form"] == "object" else f"{preview(key, 40)}: "
        return label + preview(held[index], share)

    last = [part(-1)] if value.get("gap", 0) < len(held) else []
    first: list[str] = []
    for index in range(min(len(held) - len(last), value.get("gap", 8), 7 if length <= 8 else 3)):
        if first and sum(map(len, first + last)) > room * 2 // 3:
            break
        first.append(part(index))
    rest = length - len(first + last)
    text = ", ".join([*first, *[f"…+{rest}"] * (rest > 0), *last])
    return text + "," * (value["form"] == "tuple" and length == 1)


def _message(parts: dict[str, Value], room: int) -> str:
    """Describe a message: ai: 'One moment.' → find(year=1998), or tool find ✗: 'locked'."""
    who = " ".join(str(parts[key]) for key in ("role", "name", "id") if key in parts)
    words = [preview(parts["content"], room)] if "content" in parts else []
    for call in map(named, items(parts.get("calls"))):
        pairs = [
            f"{key}={preview(item, room // 2)}" for key, item in named(call.get("args")).items()
        ]
        arguments = (
            ", ".join(pairs) if form(call.get("args")) == "dict" else brief(call.get("args"))
        )
        words.append(f"→ {call.get('name')}({arguments})")
    return who + " (error)" * ("error" in parts) + ": " * bool(words) + " ".join(words)
