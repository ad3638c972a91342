"""Traps in what a function is given: keys that it lacks, and changes to it that get lost."""

import re
from collections.abc import Iterator

from lessonkit.record.document import START, Absence, Function, Place, Router, Task, Value
from lessonkit.record.history import chooser, last_change
from lessonkit.record.preview import brief, named, size
from lessonkit.traps.rule import ROUTERS, SEND, SETTINGS, STATE, Case, Found, closest, trap, way_out
from lessonkit.words import listed, say


def _absences(case: Case) -> Iterator[tuple[Task, Function, Absence]]:
    """Yield the first and the last time that each function missed each key."""
    found: dict[object, list[tuple[Task, Function, Absence]]] = {}
    for task, call, function in case.odd_calls:
        for absence in call.get("absent", ()):
            times = found.setdefault((id(function), absence["key"], absence["raised"]), [])
            times[1:] = [(task, function, absence)]
    return (one for times in found.values() for one in times)


def _held(case: Case, task: Task, key: str) -> list[Value]:
    """Return, in a list, what the state held under a key when a task began."""
    change = last_change(case.run, key, case.step(task))
    return [change["value"]] if change else []


def _asked(who: str, absence: Absence) -> str:
    if absence["raised"]:
        return say("{who} asked for {key} and crashed", who=who, key=absence["key"])
    return say("{who} asked for {key} and got nothing", who=who, key=absence["key"])


@trap("send-payload-missing-key", SEND)
def missing_from_payload(case: Case) -> Iterator[Found]:
    for task, function, absence in _absences(case):
        if "payload" not in task or function is not case.nodes[task["node"]]:
            continue
        key, node, held = absence["key"], task["node"], _held(case, task, absence["key"])
        matters = held and (absence["raised"] or (held[0] is not None and size(held[0]) != 0))
        if matters or (absence["raised"] and key in function["reads"]):
            carried = listed(named(task["payload"]))
            why = say("A copy gets its Send's payload and nothing else.")
            why += " " + (
                say("This one carried only {keys}.", keys=carried)
                if carried
                else say("This one carried no keys.")
            )
            if held:
                why += " " + say("So the copy cannot see the state's {key}.", key=key)
            fix = say(
                "Put it in the payload: {call}", call=f'Send("{node}", {{..., "{key}": ...}})'
            )
            what, sent = _asked(node, absence), _send_line(case, task)
            yield Found(node, [task], absence["place"], what, why, fix, key, sent)


def _send_line(case: Case, copy: Task) -> Place | None:
    senders = (case.history.tasks.get(cause["task"]) for cause in copy["causes"])
    for sender in filter(None, senders):
        for hop in sender["hops"]:
            if hop["how"] == "Send" and hop["target"] == copy["node"]:
                return way_out(chooser(case.graph, sender["node"], hop), copy["node"])
    return None


@trap("router-sees-partial-state", ROUTERS)
def hidden_from_router(case: Case) -> Iterator[Found]:
    for task, function, absence in _absences(case):
        routers: list[Router] = [r for r in case.nodes[task["node"]]["routers"] if r is function]
        key = absence["key"]
        if not routers or key in function["input"]:
            continue
        if _held(case, task, key) or any(write["key"] == key for write in task["wrote"]):
            names = {"schema": function["schema"], "key": key, "node": task["node"]}
            yield Found(
                task["node"],
                [task],
                absence["place"],
                _asked(case.who(task, function), absence),
                say(
                    "The state has {key}, but a router sees only the keys of its own schema.",
                    key=key,
                )
                + " "
                + (
                    say("This one is annotated with {schema}, which lacks {key}.", **names)
                    if routers[0]["annotated"]
                    else say(
                        "This one has no annotation, so it gets the schema of {node}, {schema}, "
                        "which lacks {key}.",
                        **names,
                    )
                ),
                say(
                    "Annotate the router's parameter with the whole state: (state: {schema})",
                    schema=case.graph["schema"],
                ),
                key,
            )


@trap("mutation-lost", STATE)
def lost_changes(case: Case) -> Iterator[Found]:
    if "__root__" in case.keys:  # StateGraph(dict): the input is the state itself, not a copy
        return
    for task, call, function in case.odd_calls:
        if (
            task["status"] != "done"
            or (call is task and task["node"] == START)
            or not function["source"]
        ):
            continue
        siblings = case.history.step[task["id"]]["tasks"]
        for mutation in call.get("mutations", ()):
            key = mutation["key"]
            known = case.keys.get(key)
            if mutation["in_place"] and len(siblings) > 1:  # so a sibling may have changed it
                is_written = any(w["key"] == key for one in siblings for w in one["wrote"])
                if key not in function["reads"] or (is_written and known and "reducer" in known):
                    continue
            is_own_payload = call is task and "payload" in task and not mutation["shared"]
            sends = any(hop["how"] == "Send" for hop in task["hops"])
            has_result = sends or (
                call is task and bool(task["wrote"] or {"dropped", "goto"} & task.keys())
            )
            if has_result and (is_own_payload or not known or not known["in_state"]):
                continue  # it used its input as scratch paper
            names = {"who": case.who(task, function), "key": key, "value": brief(mutation["value"])}
            if mutation["in_place"] and mutation["shared"]:
                what = say(
                    "{who} changed {key} in place, to {value}, and did not return it", **names
                )
                why = say(
                    "The change reaches later nodes only because they share the object. "
                    "Reducers and stream updates miss it, and a checkpoint may."
                )
            else:
                what = say("{who} set {key} to {value}, but the state never got it", **names)
                why = say(
                    "A function gets a copy of the state. Only what a node returns is written."
                )
            if call is not task:
                fix = say(
                    "A router only chooses. Set {key} in a node, or use a Command, which can do "
                    "both.",
                    key=key,
                )
            elif known and "reducer" in known:
                fix = say(
                    "Leave the input alone, and return only what is new: {update}",
                    update=f'{{"{key}": ...}}',
                )
            else:
                fix = say("Return the change: {update}", update=f'{{"{key}": ...}}')
            yield Found(task["node"], [task], case.line(task, key, function), what, why, fix, key)


@trap("unknown-input-key", STATE)
def dropped_input(case: Case) -> Iterator[Found]:
    accepted = case.nodes[START]["input"]
    for entry in case.dropped_input:
        names = {
            "key": entry["key"],
            "schema": case.graph["input_schema"],
            "keys": listed(accepted),
        }
        if entry["key"] in SETTINGS:
            fix = say(
                "Settings go in the second argument of invoke(), the config, and not in the input."
            )
        elif inner := [key for key in named(entry["value"]) if key in accepted]:
            fix = say(
                "Pass {inner} at the top level of the input, not inside {key}.",
                inner=listed(inner),
                **names,
            )
        elif guess := closest(entry["key"], accepted):
            fix = say('Did you mean "{name}"?', name=guess)
        elif case.graph["own_schema"]:
            fix = say("Use one of its keys ({keys}), or add {key} to {schema}.", **names)
        else:
            fix = say("Use one of its keys: {keys}.", **names)
        yield Found(
            START,
            case.tasks[:1],
            case.run["place"],
            say(
                "The input had {key}={value}, and it was dropped",
                value=brief(entry["value"]),
                **names,
            ),
            say(
                "{schema} has no key {key}. LangGraph ignores keys outside the schema, with no "
                "warning.",
                **names,
            ),
            fix,
            entry["key"],
        )


@trap("key-never-written", STATE)
def never_written(case: Case) -> Iterator[Found]:
    for task, function, absence in _absences(case):
        key, about = absence["key"], case.keys.get(absence["key"])
        is_payload = "payload" in task and function is case.nodes[task["node"]]
        if not about or is_payload or key not in function["input"] or not function["source"]:
            continue
        has_own_default = re.search(
            rf"""\.get\(\s*["']{re.escape(key)}["']\s*,|\bin\b|\bor\b""", absence["place"]["code"]
        )
        if not absence["raised"] and ("has_default" not in about or has_own_default):
            continue
        if _held(case, task, key) or _is_explained(case, key):
            continue
        siblings = case.history.step[task["id"]]["tasks"]
        writers = [
            t["node"] for t in siblings if t is not task and key in case.nodes[t["node"]]["assigns"]
        ]
        why = say(
            "{key} is declared, but nothing had written it yet, so the state did not hold it.",
            key=key,
        )
        fix = say(
            "Pass {key} in the input, write it in an earlier node, or read it with "
            'state.get("{key}", default).',
            key=key,
        )
        if "has_default" in about:
            why += " " + say("A default in a TypedDict is never applied.")
        elif writers:
            why += " " + say(
                "{writer} runs in the same step, and its writes are seen only in the next.",
                writer=writers[0],
            )
            fix = say(
                "Run {node} after {writer}, not beside it.", node=task["node"], writer=writers[0]
            )
        yield Found(
            task["node"],
            [task],
            absence["place"],
            _asked(case.who(task, function), absence),
            why,
            fix,
            key,
        )


def _is_explained(case: Case, key: str) -> bool:
    """Was the key meant to be written, by something that has a finding of its own?"""
    lost = [
        entry["key"]
        for task in case.tasks
        if task["node"] != START
        for entry in task.get("dropped", ())
    ]
    lost += [
        mutation["key"] for _, call, _ in case.odd_calls for mutation in call.get("mutations", ())
    ]
    has_left = any(
        run["status"] == "left" and key in case.history.graph(run)["keys"]
        for run in case.history.runs.values()
    )
    is_input = key in case.nodes[START]["input"] or any(e["key"] == key for e in case.dropped_input)
    return bool(closest(key, lost) or has_left or (case.dropped_input and is_input))
