"""Notice the traps that show in values: what was read, changed, dropped or written twice.

Each is recorded as a Sign on its task. traps/values.py puts them into words.
"""

import math
from collections.abc import Iterator
from typing import Any

from langgraph.errors import InvalidUpdateError
from langgraph.types import Command, Send

from . import internals
from .live import Call, LiveRun, LiveTask
from .records import START, Place, Sign
from .source import is_users, raised_at
from .values import ATOMS, base, ends, fields, fingerprint, preview, size

SHORT = 60  # characters of a value in a message
CLOSE_STEPS = 50  # steps of a run in which reducers' values are searched deeply for changes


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


def _sign(task: LiveTask, kind: str, place: Place, **details: Any) -> None:
    task.record["signs"].append(Sign(kind=kind, place=place, details=details))


def _place(task: LiveTask, call: Call, key: Any = None) -> Place:
    """Return the line on which a function sets a key or reads it, or else its first line."""
    reading = task.run.graph.reading(call.part)
    return reading.assigns.get(key) or reading.reads.get(key) or task.run.graph.place(call.part)


def step_begins(run: LiveRun, state: dict[str, Any]) -> None:
    reducers = {key: reducer for key, reducer in run.graph.wiring.reducers.items() if key in state}
    run.state = state
    run.sizes = {key: size(state[key]) for key in reducers}
    run.prints = {key: [] for key, reducer in reducers.items() if _may_mutate(reducer)}
    _note_prints(run)


def _may_mutate(reducer: Any) -> bool:
    return getattr(reducer, "__name__", "") not in ("add", "or_", "concat", "max", "min")


def _note_prints(run: LiveRun) -> None:
    for key, prints in run.prints.items():
        prints.append(
            fingerprint(run.state[key], 2 if len(run.record["steps"]) <= CLOSE_STEPS else 0)
        )


def step_ends(run: LiveRun) -> None:
    _note_prints(run)


def tasks_closed(run: LiveRun) -> None:
    written = {key for task in run.tasks for key, _ in task.wrote}
    for task in run.tasks:
        if task.call and task.record["node"] != START:
            _lost_changes(task, task.call, written)
        if task.sent and task.call:
            _missing_from_payload(task, task.call)
        if task.record["status"] == "done":
            _dropped_keys(task)
        if task.call and task.children and task.children[-1].record["status"] == "left":
            _left_behind(task, task.call, task.children[-1])
        for call in task.router_calls:
            _lost_changes(task, call, written)
            _hidden_from_router(task, call)
            _unmapped_route(task, call)
        if task.record["node"] != START:
            for key, value in task.wrote:
                if key not in run.state or not _same(value, run.state[key]):
                    run.writers[key] = task.record["node"], value


def changed_in_place(run: LiveRun) -> dict[str, None]:
    calls = [call for task in run.tasks for call in (task.call, *task.router_calls) if call]
    return {key: None for call in calls for key in call.changed if key in run.state}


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


def step_failed(run: LiveRun, error: BaseException) -> None:
    if not isinstance(error, InvalidUpdateError):
        return
    for key in sorted(run.graph.wiring.single):
        writes = [(task, value) for task in run.tasks for name, value in task.wrote if name == key]
        if len(writes) > 1:
            task = writes[-1][0]
            _sign(
                task,
                "concurrent-write",
                _place(task, task.call, key) if task.call else task.part.added,
                key=key,
                writers=[writer.record["node"] for writer, _ in writes],
                values=[preview(value, SHORT) for _, value in writes[:3]],
                unchanged=key in run.state and any(_same(v, run.state[key]) for _, v in writes),
            )


def _same(one: Any, other: Any) -> bool:
    """Are these equal? Pydantic state reaches nodes as copies, so identity is not enough."""
    return one is other or (
        type(one) is type(other) and fingerprint(one, 2) == fingerprint(other, 2)
    )


def _lost_changes(task: LiveTask, call: Call, written: set[str]) -> None:
    """mutation-lost: a function changed its input, and its return value lacks the change."""
    if not call.changed or call.error or task.record["status"] != "done":
        return
    wiring, reading = task.run.graph.wiring, task.run.graph.reading(call.part)
    is_router = call is not task.call
    update = {} if is_router else returned(call.result)
    passed_on = [*update.values(), *(go.arg for go in _sends(call, is_router))]
    passed_on += [item for value in passed_on for item in _inside(value)]
    if any(value is call.input for value in passed_on):
        return
    for key, value in call.changed.items():
        in_place = key in call.before and call.before[key] is value
        if key in update or (type(value) not in ATOMS and any(value is v for v in passed_on)):
            continue
        if in_place and len(task.run.tasks) > 1:  # the object is shared: who changed it?
            if key not in reading.reads or (key in written and key in wiring.reducers):
                continue
        is_own_payload = task.sent and not is_router and task.run.state.get(key) is not value
        is_scratch = key not in wiring.state_keys or is_own_payload
        if is_scratch and (update or passed_on or task.record["goto"] is not None):
            continue
        _sign(
            task,
            "mutation-lost",
            _place(task, call, key),
            key=str(key),
            value=preview(value, SHORT),
            router=call.part.name if is_router else "",
            leaks=in_place and task.run.state.get(key) is value,
        )


def _sends(call: Call, is_router: bool) -> list[Send]:
    routes = parts(call.result) if is_router else gotos(call.result) or []
    return [route for route in routes[:30] if isinstance(route, Send)]


def _inside(value: Any) -> list[Any]:
    if base(value) in (list, tuple):
        return ends(value, 30, 30)
    return list((fields(value) or {}).values()) if (size(value) or 0) <= 100 else []


def _dropped_keys(task: LiveTask) -> None:
    """unknown-update-key: a returned key that no schema of the graph has."""
    graph, is_input = task.run.graph, task.record["node"] == START
    if is_input:
        update = {} if task.run.record["parent"] else fields(task.task.input) or {}
    else:
        update = returned(task.call.result) if task.call else {}
    for key, value in update.items():
        if key in graph.wiring.keys or "__root__" in graph.wiring.keys or str(key).startswith("__"):
            continue
        # A subgraph's private keys and a payload's keys are dropped by design, unless missed.
        passes_through = is_input or (task.call is not None and key in task.call.before)
        passes_through |= any(key in child.graph.wiring.keys for child in task.children)
        if not passes_through or key in graph.keys_read:
            _sign(
                task,
                "unknown-update-key",
                task.run.record["place"]
                if is_input or not task.call
                else _place(task, task.call, key),
                key=str(key),
                value=preview(value, SHORT),
                keys=graph.wiring.keys,
                schema=graph.wiring.schema.__name__,
            )


def _wanted(task: LiveTask, call: Call) -> Iterator[tuple[str, Place, bool]]:
    """Yield each key that a function asked its input for in vain, where, and whether it raised."""
    reading, raised = task.run.graph.reading(call.part), None
    if type(call.error) is KeyError and call.error.args:
        raised = call.error.args[0]
    elif type(call.error) is AttributeError and call.error.obj is call.input:
        raised = call.error.name
    if call.error and type(raised) is str and raised not in call.before:
        yield raised, raised_at(call.error) or _place(task, call), True
    for key in sorted(reading.optional - call.before.keys() - {raised}):
        yield key, reading.reads[key], False


def _missing_from_payload(task: LiveTask, call: Call) -> None:
    """send-payload-missing-key: a worker wants a key that its Send did not carry."""
    state, reading = task.run.state, task.run.graph.reading(call.part)
    if fields(call.input) is None:
        return
    for key, place, raised in _wanted(task, call):
        in_state = key in state and (raised or (size(state[key]) != 0 and state[key] is not None))
        if in_state or (raised and key in reading.reads):
            _sign(
                task,
                "send-payload-missing-key",
                place,
                key=key,
                value=preview(state[key], SHORT) if key in state else "",
                carried=[str(name) for name in call.before],
                raised=raised,
            )


def _hidden_from_router(task: LiveTask, call: Call) -> None:
    """router-sees-partial-state: a router wants a key that its narrower input lacks."""
    state = task.run.state | dict(task.wrote)
    for key, place, raised in _wanted(task, call):
        if key in state:
            _sign(
                task,
                "router-sees-partial-state",
                place,
                key=key,
                value=preview(state[key], SHORT),
                router=call.part.name,
                narrow=(call.part.schema or task.part.schema).__name__,
                annotated=call.part.schema is not None,
                schema=task.run.graph.wiring.schema.__name__,
                raised=raised,
            )


def _unmapped_route(task: LiveTask, call: Call) -> None:
    """route-not-in-path-map: a router's value that its path map, list or Literal lacks."""
    path_map = call.part.hints
    if path_map and not call.error and task.record["status"] != "done":
        for value in parts(call.result):
            if not isinstance(value, Send) and not is_mapped(value, path_map):
                _sign(
                    task,
                    "route-not-in-path-map",
                    call.part.added,
                    router=call.part.name,
                    value=preview(value, SHORT),
                    allowed=[preview(key, SHORT) for key in path_map],
                )
                return


def _left_behind(task: LiveTask, call: Call, child: LiveRun) -> None:
    """parent-command-drops-updates: Command.PARENT carries only its own update."""
    update, wiring = returned(call.result), task.run.graph.wiring
    leaver = next((t for t in child.tasks if t.record["status"] == "left" and t.call), None)
    for key, (writer, value) in child.writers.items():
        if not leaver or not leaver.call or key not in wiring.state_keys:
            continue
        if key in update and not (key in wiring.reducers and _lacks(update[key], value)):
            continue
        if (
            not task.part.is_graph
            and key not in call.before
            and key not in task.run.graph.keys_read
        ):
            continue
        _sign(
            task,
            "parent-command-drops-updates",
            _place(leaver, leaver.call, "graph"),
            key=key,
            value=preview(value, SHORT),
            writer=writer,
            leaver=leaver.record["node"],
            reduced=key in wiring.reducers,
        )


def _lacks(update: Any, earlier: Any) -> bool:
    if base(update) is dict and base(earlier) is dict:
        return not dict.keys(earlier) <= dict.keys(update)
    if base(update) is not list or base(earlier) is not list or not size(earlier):
        return False
    last = ends(earlier, 0, 1)[-1]
    if type(last) in (str, tuple, dict) and size(update) and type(update[0]) is not type(last):
        return (size(update) or 0) <= (size(earlier) or 0)  # the reducer converts its items
    return not any(_same(last, item) for item in ends(update, 100, 100))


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
    _sign(
        task,
        "reducer-mutates",
        {"file": code.co_filename, "line": code.co_firstlineno}
        if code and defined
        else task.part.added,
        key=key,
        reducer=getattr(reducer, "__name__", type(reducer).__name__),
        value=preview(routed[1], SHORT),
        after=preview(after, SHORT),
    )
    return True


def _echoes(run: LiveRun, key: str, updates: list[tuple[LiveTask, Any]], after: Any) -> None:
    """reducer-echo: an update holds the key's old value, and the reducer adds it again."""
    held = run.state[key]
    for task, value in updates:
        if task.call and _from_input(task, task.call, key, value):
            if _counted_twice(run, key, value, [update for _, update in updates], after):
                _sign(
                    task,
                    "reducer-echo",
                    _place(task, task.call, key),
                    key=key,
                    held=preview(held, SHORT),
                    value=preview(value, SHORT),
                    after=preview(after, SHORT),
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
        return value is held and len(every) == 1 and not _same(after, held)
    if base(value) is not base(held) or not size(held) or base(held) not in (list, tuple, str):
        return False
    if (size(after) or 0) < length + (size(value) or 0):  # as add_messages, it drops repeats
        return False
    if value is held or base(held) is str:
        return value is held or str.__contains__(value, held)
    items, old = ends(value, 200, 200), ends(held, 1, 1)
    is_long_enough = (size(value) or 0) >= length
    return is_long_enough and all(any(_same(one, item) for item in items) for one in old)
