"""Put the document's facts into words: how a run began and ended, what a task or a step did."""

from collections import Counter
from collections.abc import Iterable, Iterator

from lessonkit.record.document import (
    START,
    Document,
    Edit,
    Failure,
    Graph,
    Run,
    Step,
    Task,
    Value,
    Write,
)
from lessonkit.record.history import History, title
from lessonkit.record.preview import form, items, preview, size
from lessonkit.words import copies, later, listed, say, say_n

MOST_PRINTED, MOST_MESSAGES = 4, 4
CAUSES = {
    "edge": later("edge from {nodes}"),
    "list edge": later("list edge from {nodes}"),
    "router": later("router from {nodes}"),
    "goto": later("goto from {nodes}"),
    "Send": later("Send from {nodes}"),
    "error": later("error from {nodes}"),
    "edit": later("update_state as {nodes}"),
    "input": later("the Command given as input"),
}
STATUSES = {
    "saved": later("not run again: its writes were saved"),
    "cached": later("not run: its writes came from the cache"),
    "left": later("left for the parent graph"),
    "stopped": later("did not finish"),
    "not started": later("never started"),
}
ENDINGS = {
    "done": later("finished"),
    "interrupted": later("paused at an interrupt"),
    "out of steps": later("stopped at the recursion limit"),
    "failed": later("failed"),
    "left": later("left by Command.PARENT"),
    "stopped": later("stopped before its end"),
    "drained": later("stopped on request, between steps"),
}
Line = tuple[str, str]  # a label, and its text. A line with no label is a warning


def counted(names: Iterable[str]) -> str:
    return listed(copies(title(name), n) for name, n in Counter(names).items())


def path(run: Run, most: int = 8) -> str:
    """Write a run on one line: "a → b x 4 + c → d"."""
    nodes = [Counter(task["node"] for task in step["tasks"]) for step in run["steps"][:most]]
    steps = [" + ".join(copies(*node) for node in step.items()) for step in nodes]
    return " → ".join(steps + ["…"] * (len(run["steps"]) > most)) or say("nothing")


def error(failure: Failure) -> str:
    return failure["type"] + f": {failure['message']}" * bool(failure["message"])


def started_by(graph: Graph, tasks: list[Task]) -> str:
    """Say what started these tasks: "edge from a", "defer, after edge from a and b"..."""
    ways: dict[str, list[str]] = {}
    for how, node, _ in {(c["how"], c["node"], c["task"]): 0 for t in tasks for c in t["causes"]}:
        ways.setdefault(how, []).append(node)
    text = "; ".join(say(CAUSES[how], nodes=counted(nodes)) for how, nodes in ways.items())
    if text and graph["nodes"][tasks[0]["node"]]["deferred"] and "payload" not in tasks[0]:
        return say("defer, after {causes}", causes=text)
    return text or say("the checkpoint")


def printed(text: str) -> Iterator[Line]:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    for line in lines if len(lines) <= MOST_PRINTED else [*lines[: MOST_PRINTED - 1], "…"]:
        yield say("printed"), line


def assignment(key: str, value: Value) -> list[str]:
    """Write "key = value". A conversation takes a line for each of its latest messages."""
    messages = items(value)
    if form(value) != "list" or len(messages) < 2 or any(form(m) != "message" for m in messages):
        return [f"{key} = {preview(value)}"]
    total, latest = size(value) or 0, messages[-MOST_MESSAGES:]
    heading = say_n("{key} = {n} message:", "{key} = {n} messages:", total, key=key)
    return [heading, *["…"] * (total > len(latest)), *map(preview, latest)]


def _written(writes: list[Write]) -> str:
    return ", ".join(f"{write['key']} = {preview(write['value'])}" for write in writes)


def details(task: Task, with_dropped: bool) -> Iterator[Line]:
    """Yield what a task did."""
    if "again" in task:
        yield "", say("starts again from its first line")
    for attempt, failure in enumerate(task.get("retried", ()), 1):
        yield (
            "",
            say("try {n} raised {error}, so it was run again", n=attempt, error=error(failure)),
        )
    yield from printed(task.get("printed", ""))
    for write in task["wrote"] if task["node"] != START else ():
        first, *rest = assignment(write["key"], write["value"])
        yield say("wrote"), first
        yield from ((" " * len(say("wrote")), line) for line in rest)
    for entry in task.get("dropped", ()) if with_dropped else ():
        yield say("dropped"), f"{entry['key']} = {preview(entry['value'])}"
    if "goto" in task:
        yield "goto", counted(task["goto"]) or "[]"
    for route in task.get("routes", ()):
        targets = counted(route["targets"])
        if "value" in route and ("undeclared" in route or not targets):
            yield say("router"), say("returned {value}", value=preview(route["value"]))
        elif "value" in route:
            yield (
                say("router"),
                say("returned {value}: {targets}", value=preview(route["value"]), targets=targets),
            )
        elif "raised" not in route:
            yield (
                say("router"),
                say("chose {targets}", targets=targets) if targets else say("chose nothing"),
            )
    yield from (("", line) for line in _outcome(task))


def _outcome(task: Task) -> Iterator[str]:
    if task["status"] == "interrupted":
        asked = ", ".join(preview(question["value"]) for question in task.get("questions", ()))
        yield say("interrupted: {question}", question=asked) if asked else say("paused inside")
    elif "error" in task and any("raised" in route for route in task.get("routes", ())):
        yield say("its router raised {error}", error=error(task["error"]))
    elif "error" in task:
        yield say("raised {error}", error=error(task["error"]))
    elif task["status"] in STATUSES:
        yield say(STATUSES[task["status"]])


def changes(graph: Graph, step: Step) -> Iterator[Line]:
    """Yield what keys became, where that is not simply what was written."""
    for key, change in step["state"].items():
        names = {"key": key, "value": preview(change["value"])}
        if change["how"] == "merged":
            yield say("state"), say("{key} is now {value}", **names)
        elif change["how"] == "gained":
            yield say("state"), say("{key} gained {value}", **names)
        elif change["how"] == "same" and "reducer" in graph["keys"][key]:
            written = [
                w["value"] for task in step["tasks"] for w in task["wrote"] if w["key"] == key
            ]
            if size(change["value"]) or any(value != change["value"] for value in written):
                yield (
                    say("state"),
                    say("the write changed nothing: {key} is still {value}", **names),
                )


def beginning(history: History, run: Run) -> Iterator[Line]:
    """Yield a run's thread, and what was done to it since it last ran."""
    checkpoint = run.get("checkpoint")
    if "thread" in run and run["parent"] not in history.tasks:
        yield say("thread"), _thread(history, run)
    elif checkpoint and not run["input"]:
        yield say("resumed"), say("from a checkpoint")
    for edit in checkpoint["edits"] if checkpoint else ():
        yield say("edit"), _edited(edit)
    if "resume" in run:
        yield say("resumed"), say("with {value}", value=preview(run["resume"]["value"]))


def _thread(history: History, run: Run) -> str:
    thread = preview(run["thread"])
    if "checkpoint" not in run:
        return say("{thread}, which is new", thread=thread)
    if not (earlier := history.runs.get(run["checkpoint"]["run"] or 0)):
        return say("{thread}, from a saved checkpoint", thread=thread)
    names = {"thread": thread, "run": history.run_number(earlier)}
    if not run["checkpoint"]["forked"]:
        return say("{thread}, going on from run {run}", **names)
    step = max(run["checkpoint"]["step"], 0)
    return say(
        "{thread}, forked from the checkpoint after step {step} of run {run}", step=step, **names
    )


def _edited(edit: Edit) -> str:
    values = _written(edit["wrote"]) or say("nothing")
    if edit["how"] == "input":
        return say("the Command given as input wrote {values}", values=values)
    return say("update_state as {node} wrote {values}", node=title(edit["node"]), values=values)


def ending(graph: Graph, run: Run) -> Iterator[str]:
    """Yield how a run ended, unless it simply finished, and what was done to it afterwards."""
    for join in run["unfilled"]:
        node = graph["edges"][join["edge"]]["target"]
        yield say("{node} still waits for {missing}", node=node, missing=listed(join["missing"]))
    if run["status"] != "done":
        yield _stop(run)
    for edit in run.get("edits_after", ()):
        yield say("afterwards, {edit}", edit=_edited(edit))


def _stop(run: Run) -> str:
    last = run["steps"][-1]["tasks"] if run["steps"] else []
    begun = {task["node"] for task in last if task["status"] not in ("done", "saved", "cached")}
    ahead = counted(node for node in run["next"] if node not in begun)
    if run["status"] == "interrupted" and not begun:
        return (
            say("paused before {nodes}", nodes=ahead)
            if ahead
            else say("paused after its last step")
        )
    if "error" in run and not any(task["status"] == "failed" for task in last):
        return say("failed: {error}", error=error(run["error"]))
    if run["status"] in ("stopped", "drained") and ahead:
        return f"{say(ENDINGS[run['status']])}; {say('never started: {nodes}', nodes=ahead)}"
    return say(ENDINGS[run["status"]])


def notes(document: Document, crash_place: str) -> Iterator[str]:
    """Yield what the reader must know about how the script ended."""
    end, name = document["ending"], document["script"] or say("The code")
    if crash := end and end["crash"]:
        names = {
            "script": name,
            "at": f" ({crash_place})" * bool(crash_place),
            "error": error(crash),
        }
        if crash["type"] == "SyntaxError":
            yield say("There is a syntax error{at}: {message}.", message=crash["message"], **names)
        elif crash["type"] == "KeyboardInterrupt":
            yield say("{script} was stopped by Ctrl-C{at}.", **names)
        elif crash["type"] != "ModuleNotFoundError":
            yield say("{script} crashed{at}: {error}", **names)
        elif "missing_package" in crash and document["script"]:
            yield say(
                "An import failed{at}: {message}. Install it, or name the script's own "
                "environment with --python.",
                message=crash["message"],
                **names,
            )
        else:
            yield say("An import failed{at}: {message}.", message=crash["message"], **names)
    elif document["exit_code"]:
        yield say(
            "{script} ended with exit status {status}.", script=name, status=document["exit_code"]
        )
    if end is None:
        yield say("The process ended abruptly, so a run that was under way is not shown.")
    elif not document["runs"] and not crash and not document["exit_code"]:
        yield say(
            "{script} ran no graph. There are steps to show once it calls invoke() or stream() "
            "on a compiled StateGraph.",
            script=name,
        )
