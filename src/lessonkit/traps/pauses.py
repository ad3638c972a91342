"""Traps around an interrupt."""

from collections.abc import Iterator

from lessonkit.record.history import tasks_of
from lessonkit.traps.rule import Case, Found, trap
from lessonkit.words import listed, say


@trap("resume-restarts")
def restarted(case: Case) -> Iterator[Found]:
    run, checkpoint = case.run, case.run.get("checkpoint")
    if not checkpoint or not checkpoint["paused_at"] or checkpoint["forked"]:
        return
    if run["input"] and not run["parent"]:
        earlier = case.history.runs.get(checkpoint["run"] or 0)
        is_breakpoint = earlier and not any(
            task["status"] == "interrupted" for task in tasks_of(earlier)
        )
        nodes = listed(dict.fromkeys(checkpoint["paused_at"]))
        yield Found(
            checkpoint["paused_at"][0],
            case.tasks[:1],
            run["place"],
            say(
                "The thread was paused at {nodes}, and new input started it again from START",
                nodes=nodes,
            ),
            say(
                "New input is a new run. It cancels whatever was waiting, and the earlier nodes "
                "run again."
            ),
            say("To go on, pass None as the input. To change the state first, call update_state().")
            if is_breakpoint
            else say("To go on, pass Command(resume=answer) as the input."),
        )


@trap("interrupt-swallowed")
def swallowed(case: Case) -> Iterator[Found]:
    for task in case.tasks:
        if task["status"] not in ("done", "failed"):
            continue
        inner = case.history.subgraph_runs.get(task["id"], ())
        if "questions" in task or any(run["status"] == "interrupted" for run in inner):
            paused = [run["place"] for run in inner if run["status"] == "interrupted"]
            yield Found(
                task["node"],
                [task],
                task["questions"][0]["place"] if "questions" in task else paused[0],
                say("{node} caught its own interrupt, so the run did not pause", node=task["node"]),
                say(
                    "interrupt() pauses a run by raising an exception, and `except Exception` "
                    "catches that too."
                ),
                say(
                    "Make that call outside the try. Or put `except GraphBubbleUp: raise` first, "
                    "with GraphBubbleUp from langgraph.errors."
                ),
            )
