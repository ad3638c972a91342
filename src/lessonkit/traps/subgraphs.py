"""Traps on the way out of a subgraph."""

from collections.abc import Iterator

from lessonkit.record.document import Run, Task, Value
from lessonkit.record.history import last_change
from lessonkit.record.preview import brief, form, items, named, said
from lessonkit.traps.rule import COMMAND, Case, Found, trap
from lessonkit.words import say


@trap("parent-command-drops-updates", COMMAND)
def left_behind(case: Case) -> Iterator[Found]:
    for number, runs in case.history.subgraph_runs.items():
        if case.history.run.get(number or 0) is case.run and runs[-1]["status"] == "left":
            yield from _lost(case, case.history.tasks[number or 0], runs[-1])


def _lost(case: Case, task: Task, inner: Run) -> Iterator[Found]:
    leaver = next((t for t in inner["steps"][-1]["tasks"] if t["status"] == "left"), None)
    if not leaver or task["status"] != "done":
        return
    node, function = case.nodes[task["node"]], case.history.graph(inner)["nodes"][leaver["node"]]
    carried = [(write["key"], write["value"]) for write in task["wrote"]]
    for sent in case.tasks if any(hop["how"] == "Send" for hop in task["hops"]) else ():
        if any(cause["task"] == task["id"] for cause in sent["causes"]):
            carried += named(sent.get("payload")).items()
    for key, (writer, value) in _last_writes(inner).items():
        about, handed = case.keys.get(key), [item for name, item in carried if name == key]
        if not about or not about["in_state"]:
            continue
        if handed and ("reducer" not in about or not all(_lacks(one, value) for one in handed)):
            continue
        if not node["is_graph"] and key not in node["input"] and key not in case.keys_read:
            continue
        yield Found(
            task["node"],
            [task],
            function["assigns"].get("graph") or (function if function["source"] else node)["place"],
            say(
                "{key}={value}, which {writer} wrote inside {node}, never reached the parent graph",
                key=key,
                value=brief(value),
                writer=writer,
                node=task["node"],
            ),
            say(
                "{node} left by Command.PARENT. That hands over the Command's own update, "
                "not the subgraph's state.",
                node=leaver["node"],
            ),
            say("Put the new items of {key} in that Command's update.", key=key)
            if "reducer" in about
            else say(
                "Carry it along: {call}",
                call=f'Command(graph=Command.PARENT, update={{..., "{key}": ...}})',
            ),
            key,
        )


def _last_writes(run: Run) -> dict[str, tuple[str, Value]]:
    """Return the last write that changed each key, and the node that made it."""
    found = {}
    for step in run["steps"]:
        for task in step["tasks"]:
            for write in task["wrote"]:
                key, before = write["key"], last_change(run, write["key"], step["step"])
                is_news = not before or before["value"] != write["value"]
                if key in step["state"] and step["state"][key]["how"] != "same" and is_news:
                    found[key] = task["node"], write["value"]
    return found


def _lacks(update: Value, earlier: Value) -> bool:
    if form(update) == form(earlier) == "dict":
        return not named(earlier).keys() <= named(update).keys()
    if form(update) != "list" or form(earlier) != "list" or not items(earlier):
        return False
    last = items(earlier)[-1]
    content = (said(last) or (None, last))[1]  # a reducer may have turned it into a message
    return not any(
        item == last or (said(item) or (None, item))[1] == content for item in items(update)
    )
