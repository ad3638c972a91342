"""Look at a script's values without running its code.

Nothing here calls a __repr__, __eq__, __iter__ or __deepcopy__ of the script's: those can fail,
print or never return.
"""

import dataclasses
from collections import OrderedDict, deque
from functools import lru_cache
from itertools import islice
from typing import Any

ATOMS = (str, int, float, bool, bytes, complex, type(None))
SEQUENCES = (list, tuple, deque, set, frozenset)
PLAIN_MODULES = {"datetime", "decimal", "fractions", "uuid", "pathlib"}  # safe to repr and compare
WIDTHS = (0, 6, 12, 30)  # items taken from each end of a container, by the depth still to go
_BUILT_IN = {kind: kind for kind in (dict, *SEQUENCES, *ATOMS)}


def base(value: object) -> Any:
    """Return the built-in type through whose own methods a value is read, if there is one."""
    kind = type(value)
    if type(kind) is type and kind in _BUILT_IN:
        return kind
    return next((known for known in _BUILT_IN if issubclass(kind, known)), None)


def is_plain(value: Any) -> bool:
    """Is this a date, a path, a numpy number or the like?"""
    module, _, _ = type(value).__module__.partition(".")
    if module == "numpy":
        return getattr(value, "ndim", None) == 0 and not value.dtype.hasobject
    zone = getattr(value, "tzinfo", None) if module == "datetime" else None
    is_known_zone = zone is None or type(zone).__module__ in ("datetime", "zoneinfo")
    return module in PLAIN_MODULES and is_known_zone


def declared(kind: Any) -> dict[str, bool] | None:
    """Return the fields of a dataclass or a pydantic model, each with "does its repr show it?"."""
    return None if type(kind).__hash__ is None else _declared(kind)  # a metaclass can forbid it


@lru_cache(maxsize=64)
def _declared(kind: Any) -> dict[str, bool] | None:
    if dataclasses.is_dataclass(kind):
        has_repr = kind.__dataclass_params__.repr  # type: ignore[union-attr]
        named = getattr(getattr(kind.__repr__, "__code__", None), "co_names", ())
        return {f.name: f.repr and (has_repr or f.name in named) for f in dataclasses.fields(kind)}
    found = getattr(kind, "__pydantic_fields__", None)
    return {name: f.repr is not False for name, f in found.items()} if type(found) is dict else None


def _pairs(value: Any) -> Any:
    return (OrderedDict if issubclass(type(value), OrderedDict) else dict).items(value)


def fields(value: Any) -> dict[Any, Any] | None:
    """Return a shallow copy of a dict, dataclass or pydantic model. For anything else, None."""
    if type(value) is dict:
        return value.copy()
    if base(value) is dict:
        return dict(_pairs(value))
    if (names := declared(type(value))) is None:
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
    return kind.__len__(value) if kind in SEQUENCES or kind in (dict, str) else None


def ends(value: Any, head: int, tail: int) -> list[Any]:
    """Return the first and last items of a container, or of a dict's (key, value) pairs."""
    kind = base(value)
    items = _pairs(value) if kind is dict else kind.__iter__(value)
    if kind.__len__(value) <= head + tail or kind in (set, frozenset):
        return list(islice(items, head + tail))
    if kind is tuple:
        last = tuple.__getitem__(value, slice(-tail, None))[::-1]
    else:
        last = tuple(islice(reversed(items) if kind is dict else kind.__reversed__(value), tail))
    return [*islice(items, head), *last[::-1]]


def fingerprint(value: Any, depth: int) -> Any:
    """Return something to compare later, to learn whether the value was changed in place."""
    kind = base(value)
    if kind is dict or kind in SEQUENCES:
        if not depth:
            return (kind.__len__(value),)
        items = ends(value, WIDTHS[depth], WIDTHS[depth])
        if kind is dict:
            items = [part for pair in items for part in pair]
        return (kind.__len__(value), [fingerprint(item, depth - 1) for item in items])
    if kind is type(value):
        return [value]  # in a list, NaN equals itself
    if (inner := fields(value)) is not None:
        inner.pop("id", None)  # LangGraph gives a message its id in place
        return fingerprint(inner, depth)
    return (id(value), None)


def same(one: Any, other: Any) -> bool:
    """Are these equal, all the way down? Objects that cannot be read must be one and the same."""
    waiting, met = [(one, other)], {}
    while waiting:
        one, other = waiting.pop()
        if one is other or (id(one), id(other)) in met:
            continue
        kind = base(one)
        if type(one) is not type(other) or size(one) != size(other):
            return False
        if kind in ATOMS or is_plain(one):
            owner: Any = kind or type(one)
            if not owner.__eq__(one, other):
                return False
            continue
        met[id(one), id(other)] = one, other  # a container may hold itself
        if kind in SEQUENCES:
            waiting += zip(kind.__iter__(one), kind.__iter__(other), strict=False)
        elif (mine := fields(one)) is not None and mine.keys() == (
            theirs := fields(other) or {}
        ).keys():
            waiting += [(item, theirs[key]) for key, item in mine.items()]
        else:
            return False
    return True
