"""Traps in a key that holds a conversation."""

import re
from collections.abc import Iterator

from lessonkit.record.document import START, Place, Task, Value
from lessonkit.record.history import last_change, steps_of
from lessonkit.record.preview import form, items, said, size
from lessonkit.traps.rule import Case, Found, trap
from lessonkit.words import say, say_n

REDUCED = "Annotated[list, add_messages]"
# Names that say a conversation is replaced on purpose.
REPLACES = re.compile(
    r"summar|compact|compress|condens|digest|recap|reset|clear|wipe|forget|fresh|restart|start_over|trim|prune|new_",
    re.I,
)
PASSING = re.compile(
    r"last|latest|new|reply|replies|draft|prompt|pending|scratch|out|input|current|turn|batch", re.I
)


def _conversation(value: Value) -> list[tuple[Value, Value]]:
    """Return each message's role and content. Empty if this is not a list of messages."""
    messages = [said(item) for item in (items(value) if form(value) == "list" else [value])]
    return [message for message in messages if message] if all(messages) else []


@trap("history-overwritten")
def overwritten(case: Case) -> Iterator[Found]:
    keys = {
        k for k, about in case.keys.items() if about["kind"] == "single" and "ignored" not in about
    }
    keys = {key for key in keys if not PASSING.search(key)} - {"__root__"}
    held = {key: change["value"] for key, change in case.run["state"].items()}
    for step in steps_of(case.run) if keys else ():
        for key in keys & step["state"].keys():
            before, held[key] = held.get(key), step["state"][key]["value"]
            old = _conversation(before) if form(before) == "list" else []
            writers = (
                [t for t in step["tasks"] if any(w["key"] == key for w in t["wrote"])]
                if old
                else []
            )
            if not writers or not _drops_all(case, writers[0], old, _conversation(held[key])):
                continue
            task, names = writers[0], {"node": writers[0]["node"], "key": key}
            is_input = task["node"] == START
            yield Found(
                task["node"],
                [task],
                case.run["place"] if is_input else case.line(task, key),
                say("The input replaced the thread's whole conversation in {key}", **names)
                if is_input
                else say("{node} replaced the whole conversation in {key}", **names),
                say_n(
                    "{key} has no reducer, so a write takes the place of what it held. {n} "
                    "message was lost.",
                    "{key} has no reducer, so a write takes the place of what it held. {n} "
                    "messages were lost.",
                    size(before) or 0,
                    key=key,
                ),
                say(
                    "Declare it as {declaration}, and return only the new messages.",
                    declaration=f"{key}: {REDUCED}",
                ),
                key,
            )


def _drops_all(
    case: Case, task: Task, old: list[tuple[Value, Value]], new: list[tuple[Value, Value]]
) -> bool:
    """Does a write lose every message, with no sign that this was meant?"""
    if not new or any(
        role == one[0] and str(content) in str(one[1]) for role, content in old for one in new
    ):
        return False
    is_rewrite = [role for role, _ in old] == [role for role, _ in new]
    is_summary = new[0][0] == "system" or re.match(
        r"\W*(summary|recap|so far|earlier)", str(new[0][1]), re.I
    )
    is_moved = any(old[0] in _conversation(write["value"]) for write in task["wrote"])
    return not (is_rewrite or is_summary or is_moved or REPLACES.search(task["node"]))


@trap("remove-message-ignored")
def kept_removals(case: Case) -> Iterator[Found]:
    if case.run["parent"] and not any("reducer" in about for about in case.keys.values()):
        return  # a subgraph may be handing them to its parent's reducer
    for step in steps_of(case.run):
        for key, change in step["state"].items():
            if change["how"] == "same" or not _has_removal(change["value"]):
                continue
            before = last_change(case.run, key, step["step"])
            for task in step["tasks"] if before and any(map(said, items(before["value"]))) else ():
                if any(w["key"] == key and _has_removal(w["value"]) for w in task["wrote"]):
                    place = case.run["place"] if task["node"] == START else case.line(task, key)
                    yield _stored(task["node"], [task], place, key)
    edits = case.run["checkpoint"]["edits"] if "checkpoint" in case.run else []
    began_with = {key: change["value"] for key, change in case.run["state"].items()}
    for edit in [*edits, *case.run.get("edits_after", ())]:
        asked = {write["key"] for write in edit["wrote"] if _has_removal(write["value"])}
        held = {entry["key"]: entry["value"] for entry in edit.get("became", ())} or began_with
        for key in sorted(asked):
            if _has_removal(held.get(key)):
                yield _stored(edit["node"], [], edit["place"], key)


def _stored(node: str, tasks: list[Task], place: Place, key: str) -> Found:
    return Found(
        node,
        tasks,
        place,
        say("A RemoveMessage was stored in {key}, instead of being obeyed", key=key),
        say(
            "Only the reducer add_messages knows what a RemoveMessage means, and {key} does not "
            "use it.",
            key=key,
        ),
        say("Declare it as {declaration}", declaration=f"{key}: {REDUCED}"),
        key,
    )


def _has_removal(value: Value) -> bool:
    return any(type(item) is dict and item.get("type") == "RemoveMessage" for item in items(value))
