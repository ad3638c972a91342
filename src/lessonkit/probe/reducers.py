"""Notice the two traps that make a reducer count something twice."""

import math
from typing import Any

from . import internals
from .live import Call, LiveRun, LiveTask
from .source import is_users
from .values import base, brief, ends, fingerprint, same, size

CLOSE_STEPS = 50  # steps of a run in which reducers' values are searched deeply for changes


def step_begins(run: LiveRun, state: dict[str, Any]) -> None:
    reducers = {key: reducer for key, reducer in run.graph.wiring.reducers.items() if key in state}
    run.state = state
    run.sizes = {key: size(state[key]) for key in reducers}
    run.prints = {key: [] for key, reducer in reducers.items() if _may_mutate(reducer)}
    _note_prints(run)


def _may_mutate(reducer: Any) -> bool:
    return getattr(reducer, "__name__", "") not in ("add", "or_", "concat", "max", "min")


def _note_prints(run: LiveRun) -> None:
    """Fingerprint the values as a step begins, before its writes are applied, and after."""
    for key, prints in run.prints.items():
        prints.append(
            fingerprint(run.state[key], 2 if len(run.record["steps"]) <= CLOSE_STEPS else 0)
        )


def step_ends(run: LiveRun) -> None:
    _note_prints(run)


def step_applied(run: LiveRun, after: dict[str, Any]) -> None:
    _note_prints(run)
    writes: dict[str, list[tuple[LiveTask, Any]]] = {}
    for task in run.tasks:
        for key, value in task.wrote:
            if key in run.sizes and key in after:
                writes.setdefault(key, []).append((task, value))
    for key, updates in writes.items():
        if not _reducer_mutated(run, key, updates, after[key]):
            _echoes(run, key, updates, after[key])


def _reducer_mutated(
    run: LiveRun, key: str, updates: list[tuple[LiveTask, Any]], after: Any
) -> bool:
    """reducer-mutates: a router's early look at the state applied an update for real."""
    prints = run.prints.get(key)
    routed = next(((task, value) for task, value in updates if task.router_calls), None)
    if not prints or not routed or prints[0] == prints[1] or prints[1] == prints[2]:
        return False
    task, reducer = routed[0], run.graph.wiring.reducers[key]
    code = getattr(reducer, "__code__", None)
    defined = code and is_users(code.co_filename)
    task.sign(
        "reducer-mutates",
        {"file": code.co_filename, "line": code.co_firstlineno}
        if code and defined
        else task.part.added,
        key=key,
        reducer=getattr(reducer, "__name__", type(reducer).__name__),
        value=brief(routed[1]),
        after=brief(after),
    )
    return True


def _echoes(run: LiveRun, key: str, updates: list[tuple[LiveTask, Any]], after: Any) -> None:
    """reducer-echo: an update holds the key's old value, and the reducer adds it again."""
    every = [value for _, value in updates]
    for task, value in updates:
        if not task.call or not _from_input(task, task.call, key, value):
            continue
        if _counted_twice(run, key, value, every, after):
            task.sign(
                "reducer-echo",
                task.place(task.call, key),
                key=key,
                value=brief(value),
                after=brief(after),
                subgraph=bool(task.children),
            )


def _from_input(task: LiveTask, call: Call, key: str, value: Any) -> bool:
    """Did the function take this value from its input? An equal value is no proof."""
    if key not in call.before:
        return False
    given = call.before[key]
    for child in task.children:
        if child.record["input"] and key in child.record["input"]["tasks"][0]["wrote"]:
            kept = key in child.graph.wiring.reducers or key not in child.writers
            if base(value) is list or (kept and task.part.is_graph):
                return True
            final = internals.state(child.loop, [key])[key]
            if kept and value is final:
                return True
    reading = task.run.graph.reading(call.part)
    if reading.hands_back(key) or (call.result is call.input and value is given):
        return True
    if base(value) not in (list, dict) or (
        reading.place and key not in reading.strings | {*reading.reads}
    ):
        return value is given and base(value) in (list, dict) and key not in reading.assigns
    length = task.run.sizes[key] or 0
    return value is given or (key in reading.reads and (size(value) or 0) > length > 1)


def _counted_twice(run: LiveRun, key: str, value: Any, every: list[Any], after: Any) -> bool:
    """Is the old value inside this update, and did the reducer keep both?"""
    held, length = run.state[key], run.sizes[key] or 0
    if all(type(number) in (int, float) for number in (held, after, *every)):
        return held != 0 and math.isclose(after, held + sum(every))
    if base(held) is dict:
        return value is held and len(every) == 1 and not same(after, held)
    if base(value) is not base(held) or not size(held) or base(held) not in (list, tuple, str):
        return False
    if (size(after) or 0) < length + (size(value) or 0):  # as add_messages, it drops repeats
        return False
    if value is held or base(held) is str:
        return value is held or str.__contains__(value, held)
    items, old = ends(value, 200, 200), ends(held, 1, 1)
    is_long_enough = (size(value) or 0) >= length
    return is_long_enough and all(any(same(one, item) for item in items) for one in old)
