"""Small helpers for sentences."""

from collections.abc import Iterable


def clip(text: str, room: int) -> str:
    return text if len(text) <= room else text[: max(room, 2) - 1] + "…"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], most: int = 6) -> str:
    """Join items as "a, b and c"."""
    names = [str(item) for item in items]
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def copies(name: str, number: int) -> str:
    return name if number == 1 else f"{name} x {number:,}"


def last_line(text: str) -> str:
    """Return the last line that says something: of a traceback, the error."""
    return text.strip().rpartition("\n")[2]
