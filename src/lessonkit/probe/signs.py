"""Notice the traps that show in values: what was asked for, changed, dropped or written twice.

Each is recorded as a Sign on its task. traps/values.py puts them into words.
"""

from collections.abc import Iterator
from typing import Any

from langgraph.errors import InvalidUpdateError
from langgraph.types import Send

from .live import Call, LiveRun, LiveTask
from .records import START, Place
from .returns import gotos, is_mapped, parts, returned
from .source import raised_at
from .values import ATOMS, base, brief, ends, fields, same, size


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
        if run.record["parent"] and task.record["node"] != START:
            for key, value in task.wrote:
                if key not in run.state or not same(value, run.state[key]):
                    run.writers[key] = task.record["node"], value


def changed_in_place(run: LiveRun) -> dict[str, None]:
    calls = [call for task in run.tasks for call in (task.call, *task.router_calls) if call]
    return {key: None for call in calls for key in call.changed if key in run.state}


def step_failed(run: LiveRun, error: BaseException) -> None:
    if not isinstance(error, InvalidUpdateError):
        return
    for key in sorted(run.graph.wiring.single):
        writes = [(task, value) for task in run.tasks for name, value in task.wrote if name == key]
        if len(writes) > 1:
            task = writes[-1][0]
            task.sign(
                "concurrent-write",
                task.place(task.call, key) if task.call else task.part.added,
                key=key,
                writers=[writer.record["node"] for writer, _ in writes],
                values=[brief(value) for _, value in writes[:3]],
                unchanged=key in run.state and any(same(v, run.state[key]) for _, v in writes),
            )


def _lost_changes(task: LiveTask, call: Call, written: set[str]) -> None:
    """mutation-lost: a function changed its input, and its return value lacks the change."""
    if not call.changed or call.error or task.record["status"] != "done":
        return
    wiring, reading = task.run.graph.wiring, task.run.graph.reading(call.part)
    if "__root__" in wiring.keys:  # StateGraph(dict): the input is the state itself, not a copy
        return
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
        is_shared = in_place and len(task.run.tasks) > 1  # so a sibling may have changed it
        if is_shared and (key not in reading.reads or (key in written and key in wiring.reducers)):
            continue
        is_own_payload = task.sent and not is_router and task.run.state.get(key) is not value
        is_scratch = key not in wiring.state_keys or is_own_payload
        if is_scratch and (update or passed_on or task.record["goto"] is not None):
            continue
        task.sign(
            "mutation-lost",
            task.place(call, key),
            key=str(key),
            value=brief(value),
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
            task.sign(
                "unknown-update-key",
                task.run.record["place"]
                if is_input or not task.call
                else task.place(task.call, key),
                key=str(key),
                value=brief(value),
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
        yield raised, raised_at(call.error) or task.place(call), True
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
            task.sign(
                "send-payload-missing-key",
                place,
                key=key,
                value=brief(state[key]) if key in state else "",
                carried=[str(name) for name in call.before],
                raised=raised,
            )


def _hidden_from_router(task: LiveTask, call: Call) -> None:
    """router-sees-partial-state: a router wants a key that its narrower input lacks."""
    state = task.run.state | dict(task.wrote)
    for key, place, raised in _wanted(task, call):
        if key in state:
            task.sign(
                "router-sees-partial-state",
                place,
                key=key,
                value=brief(state[key]),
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
                task.sign(
                    "route-not-in-path-map",
                    call.part.added,
                    router=call.part.name,
                    value=brief(value),
                    allowed=[brief(key) for key in path_map],
                )
                return


def _left_behind(task: LiveTask, call: Call, child: LiveRun) -> None:
    """parent-command-drops-updates: Command.PARENT carries only its own update."""
    update, wiring = returned(call.result), task.run.graph.wiring
    leaver = next((t for t in child.tasks if t.record["status"] == "left" and t.call), None)
    if not leaver or not leaver.call:
        return
    for key, (writer, value) in child.writers.items():
        if key not in wiring.state_keys:
            continue
        if key in update and not (key in wiring.reducers and _lacks(update[key], value)):
            continue
        if (
            not task.part.is_graph
            and key not in call.before
            and key not in task.run.graph.keys_read
        ):
            continue
        task.sign(
            "parent-command-drops-updates",
            leaver.place(leaver.call, "graph"),
            key=key,
            value=brief(value),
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
    return not any(same(last, item) for item in ends(update, 100, 100))
