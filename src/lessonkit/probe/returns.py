"""Take apart what a node or a router returned."""

from typing import Any

from langgraph.types import Command, Send

from .values import base, fields


def parts(result: Any) -> list[Any]:
    """Return the dicts and Commands of a node's return value, which may be a list of them."""
    return list(result) if base(result) in (list, tuple) else [result]


def gotos(result: Any) -> list[Any] | None:
    """Return the names and Sends that a node's return value goes to. None if it has no goto."""
    if isinstance(result, Send):
        return [result]
    given = [part.goto for part in parts(result) if isinstance(part, Command)]
    given = [goto for goto in given if goto is not None and (base(goto) is not tuple or goto)]
    return [go for goto in given for go in _several(goto)] if given else None


def _several(goto: Any) -> list[Any]:
    return list(goto) if base(goto) in (list, tuple, set) else [goto]


def returned(result: Any) -> dict[Any, Any]:
    """Return the keys and values that a node's return value asks to write."""
    update: dict[Any, Any] = {}
    for part in parts(result):
        update |= fields(part.update if isinstance(part, Command) else part) or {}
    return update


def is_mapped(value: Any, path_map: dict[Any, str]) -> bool:
    try:
        return value in path_map
    except TypeError:  # unhashable
        return False
