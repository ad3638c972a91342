"""Traps in how writes are combined."""

from collections.abc import Iterator

from lessonkit.record.document import START, WHOLE, Change, Task, Write
from lessonkit.record.history import last_change, steps_of, tasks_of
from lessonkit.record.preview import brief, form, size
from lessonkit.traps.rule import STATE, Case, Found, trap
from lessonkit.words import say


def _became(key: str, change: Change) -> str:
    if change["how"] in ("added", "gained"):
        return say("The reducer appends all of that to what {key} held.", key=key)
    return say(
        "The reducer adds that to the old value, so {key} became {value}.",
        key=key,
        value=brief(change["value"]),
    )


@trap("reducer-echo", STATE)
def echoes(case: Case) -> Iterator[Found]:
    judged = set()
    for task in case.tasks:
        for write in task["wrote"]:
            name, key = task["node"], write["key"]
            if (
                "twice" not in write
                or (name, key) in judged
                or not _is_from_input(case, task, write)
            ):
                continue
            judged.add((name, key))
            fix = say(
                "Return only what is new in {key}, and leave the key out when nothing is.", key=key
            )
            if task["id"] in case.history.subgraph_runs:
                fix = say(
                    "A subgraph returns its whole state. Let it collect under a key of its own, "
                    "or call it from a node that returns only what is new."
                )
            yield Found(
                name,
                [task],
                case.line(task, key),
                say(
                    "{node} handed back what {key} already held, so it was added again",
                    node=name,
                    key=key,
                ),
                say("It returned {value}.", value=brief(write["value"]))
                + " "
                + _became(key, case.history.step[task["id"]]["state"][key]),
                fix,
                key,
            )


def _is_from_input(case: Case, task: Task, write: Write) -> bool:
    """Did the function take this value from its input? An equal value is no proof."""
    node, key, value = case.nodes[task["node"]], write["key"], write["value"]
    if key not in node["input"] and "payload" not in task:
        return False
    for run in case.history.subgraph_runs.get(task["id"], ()):
        start, *rest = tasks_of(run)
        if run["input"] and any(one["key"] == key for one in start["wrote"]):
            is_rewritten = any(one["key"] == key for inner in rest for one in inner["wrote"])
            is_kept = "reducer" in case.history.graph(run)["keys"][key] or not is_rewritten
            final = last_change(run, key)
            if form(value) == "list" or (
                is_kept and (node["is_graph"] or (final and final["value"] == value))
            ):
                return True
    if key in node["carries"] or (WHOLE in node["carries"] and key not in node["assigns"]):
        return True
    if "same_object" in write:
        return form(value) in ("list", "dict") or key not in node["assigns"]
    before = last_change(case.run, key, case.step(task))
    is_longer = (
        before is not None and (size(value) or 0) > 2 and size(value) != size(before["value"])
    )
    return form(value) == "list" and key in node["reads"] and is_longer


@trap("reducer-mutates", STATE)
def mutating_reducers(case: Case) -> Iterator[Found]:
    for step in steps_of(case.run):
        for key, change in step["state"].items():
            routed = [t for t in step["tasks"] if "routes" in t] if "mutated" in change else []
            for task, write in ((t, w) for t in routed for w in t["wrote"] if w["key"] == key):
                about = case.keys[key]
                yield Found(
                    task["node"],
                    [task],
                    about.get("reducer_place")
                    or about.get("place")
                    or case.nodes[task["node"]]["added"],
                    say(
                        "The update {key}={value} landed twice, giving {after}",
                        key=key,
                        value=brief(write["value"]),
                        after=brief(change["value"]),
                    ),
                    say(
                        "The reducer {name} changes its left argument. LangGraph calls it once "
                        "to show "
                        "the router the new state, and again at the end of the step.",
                        name=about["reducer"],
                    ),
                    say(
                        "Use a reducer that builds a new value and leaves the old one alone, as "
                        "`return old + new` does."
                    ),
                    key,
                )
                break


@trap("reducer-not-callable", STATE)
def ignored_reducers(case: Case) -> Iterator[Found]:
    for key, about in case.keys.items():
        if "ignored" not in about:
            continue
        for task in (
            t for t in case.tasks if t["node"] != START and any(w["key"] == key for w in t["wrote"])
        ):
            names = {"key": key, "name": about["ignored"]}
            if "is_quoted" in about:
                why = say(
                    '"{name}" is a string, and LangGraph takes only a function as a reducer.',
                    **names,
                )
                fix = say(
                    "Pass the function itself, without quotes: Annotated[..., {name}]", **names
                )
            else:
                why = say("LangGraph looks only at the last item of Annotated[...].")
                fix = say("Put {name} last in Annotated[...].", **names)
            what = say("The reducer of {key} is ignored, so each write replaces the last", **names)
            yield Found(
                task["node"],
                [task],
                about.get("place") or case.line(task, key),
                what,
                why,
                fix,
                key,
            )
            break


@trap("reducer-type-mismatch", STATE)
def refused_writes(case: Case) -> Iterator[Found]:
    for task in steps_of(case.run)[-1]["tasks"] if "error" in case.run and case.tasks else ():
        for write in (write for write in task["wrote"] if "refused" in write):
            key, value, error = write["key"], write["value"], case.run["error"]
            before = last_change(case.run, key, case.step(task))
            held = before["value"] if before else None
            names = {"node": task["node"], "key": key, "value": brief(value)}
            if value is None:
                fix = say("Leave {key} out of the update when there is nothing to add.", key=key)
            elif before and held is None:
                fix = say(
                    "The key holds None. Start it with an empty value, or let the reducer accept "
                    "None."
                )
            elif form(held) == "list" and form(value) != "list":
                fix = say(
                    "Wrap the item in a list: {update}", update=f'{{"{key}": [{brief(value)}]}}'
                )
            else:
                fix = say(
                    "Write a value of the kind that the reducer takes, or change the reducer."
                )
            yield Found(
                task["node"],
                [task],
                case.run["place"] if task["node"] == START else case.line(task, key),
                say("The input had {key}={value}, and the key's reducer raised on it", **names)
                if task["node"] == START
                else say("{node} wrote {key}={value}, and the key's reducer raised on it", **names),
                say(
                    "The reducer {name} gets the key's old value and each write. It raised {error}",
                    name=case.keys[key]["reducer"],
                    error=f"{error['type']}: {error['message']}",
                ),
                fix,
                key,
            )
            return
