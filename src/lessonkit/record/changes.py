"""Say what a step made of each key."""

import math
import operator
from typing import Any

from lessonkit.record import values
from lessonkit.record.describe import Describer
from lessonkit.record.document import Change, Write
from lessonkit.record.internals import Channels
from lessonkit.record.tasks import LiveTask

BUILT_IN = (operator.add, operator.or_, operator.concat, max, min)  # these change no argument
Writes = list[tuple[Any, Write]]


class Before:
    """The state as a step began."""

    def __init__(self, channels: Channels, keys: list[str], depth: int) -> None:
        self._channels, self._depth = channels, depth
        self.values = channels.values(keys)
        self._sizes = {key: values.size(value) for key, value in self.values.items()}
        self._prints: dict[str, list[Any]] = {
            key: []
            for key in self.values
            if (reducer := channels.reducer(key)) and not any(reducer is one for one in BUILT_IN)
        }
        self.look()

    def look(self) -> None:
        """Fingerprint the values that a reducer could change: at first, between, and at last."""
        for key, prints in self._prints.items():
            prints.append(values.fingerprint(self.values[key], self._depth))

    def changes(self, tasks: list[LiveTask], describe: Describer) -> dict[str, Change]:
        """Compare with the state as it is now, after these tasks."""
        self.look()
        writes: dict[str, Writes] = {}
        for task in tasks:
            for key, value, write in task.wrote:
                writes.setdefault(key, []).append((value, write))
        touched = {k: None for t in tasks for c in t.calls for k in c.changed if k in self.values}
        return {
            key: self._change(key, after, writes.get(key, []), key in touched, describe)
            for key, after in self._channels.values(writes | touched).items()
        }

    def _change(
        self, key: str, after: Any, writes: Writes, touched: bool, describe: Describer
    ) -> Change:
        old, prints = self.values.get(key), self._prints.get(key)
        is_as_written = len(writes) == 1 and values.same(after, writes[0][0])
        if prints and (prints[0] != prints[1] or prints[1] != prints[2]):
            change = Change(
                how="written" if is_as_written else "merged", value=describe(after, key)
            )
            return change | {"mutated": True} if prints[0] != prints[1] != prints[2] else change
        is_intact, reducer = key in self.values and not touched, self._channels.reducer(key)
        for value, write in writes if reducer and key in self.values else ():
            if self._is_twice(key, value, writes, after):
                write["twice"] = True
        # The very object that the key held may have been changed where nobody looked.
        is_doubtful = after is old and is_as_written and type(old) not in values.ATOMS
        if is_intact and not is_doubtful and values.same(old, after):
            return Change(
                how="same", value=writes[0][1]["value"] if is_as_written else describe(after, key)
            )
        if is_as_written:
            change = Change(how="written", value=writes[0][1]["value"])
            return change | {"kept": True} if is_doubtful else change
        if is_intact and reducer and (added := _added(old, after, writes, reducer)):
            if len(writes) == 1 and values.same(added, writes[0][0]):
                return Change(how="added", value=writes[0][1]["value"])
            written = sum(len(value) if type(value) is list else 1 for value, _ in writes)
            return Change(
                how="added" if len(added) == written else "gained", value=describe(added, key)
            )
        return Change(how="merged", value=describe(after, key))

    def _is_twice(self, key: str, value: Any, writes: Writes, after: Any) -> bool:
        """Is the key's old value inside this write, and did the reducer keep both?"""
        old, length, kind = self.values[key], self._sizes[key] or 0, values.base(value)
        if kind in (int, float):
            every = [old, *(one for one, _ in writes)]
            is_sum = all(type(n) in (int, float) for n in (after, *every))
            return is_sum and old != 0 and math.isclose(after, sum(every))
        if kind is dict:
            return value is old and len(writes) == 1 and not values.same(after, old)
        if kind is not values.base(old) or kind not in (list, tuple, str):
            return False
        if not 0 < length <= (values.size(value) or 0):
            return False
        if kind is str:
            return type(after) is type(old) is type(value) and old in value and after.count(old) > 1
        items, edges = values.ends(value, 200, 200), values.ends(old, 1, 1)
        if not all(any(values.same(one, item) for item in items) for one in edges):
            return False
        # add_messages, for one, drops what it has already.
        return values.base(after) is kind and _count(after, edges[0]) > _count(old, edges[0])


def _count(sequence: Any, wanted: Any) -> int:
    return sum(values.same(item, wanted) for item in values.base(sequence).__iter__(sequence))


def _added(old: Any, after: Any, writes: Writes, reducer: Any) -> list[Any] | None:
    """Return the new items of a list that has only grown at its end."""
    if type(old) is not list or type(after) is not list or len(after) <= len(old):
        return None
    is_known = reducer is operator.add and all(type(value) is list for value, _ in writes)
    is_kept = is_known or all(map(operator.is_, old, after)) or values.same(old, after[: len(old)])
    return after[len(old) :] if is_kept else None
