"""A run that uses up its steps."""

from collections.abc import Iterator

from lessonkit.record.document import Function, Task
from lessonkit.record.history import reachable, title
from lessonkit.record.preview import brief, size
from lessonkit.traps.rule import ROUTERS, Case, Found, trap
from lessonkit.words import listed, say, say_n


@trap("recursion-limit", ROUTERS)
def endless_loops(case: Case) -> Iterator[Found]:
    run = case.run
    if run["status"] != "out of steps" or not run["steps"]:
        return
    last, steps = run["steps"][-1]["tasks"], len(run["steps"])
    cycle = next(filter(None, (_cycle(case, task) for task in last[:20])), [])
    members = {task["node"] for task in cycle}
    has_left = not members & {*run["next"], *_ahead(case, members)}
    if not cycle or has_left:
        yield Found(
            last[0]["node"],
            last[:1],
            run["place"],
            say_n(
                "The run reached its recursion limit after {n} step, at {node}",
                "The run reached its recursion limit after {n} steps, at {node}",
                steps,
                node=last[0]["node"],
            ),
            say(
                "The loop had reached its exit, so the limit is simply too low. It must be above "
                "the number of steps."
            )
            if cycle
            else say("No node repeated. The limit counts steps, and this path needs more of them."),
            say(
                "Raise the limit: {call}",
                call=f'invoke(..., {{"recursion_limit": {2 * steps + len(case.nodes)}}})',
            ),
        )
        return
    task = next((task for task in cycle if task.get("routes") or task.get("goto")), cycle[-1])
    node = case.nodes[task["node"]]
    function: Function = node["routers"][0] if task.get("routes") else node
    why, fix = _reasons(case, cycle, task, function)
    yield Found(
        task["node"],
        [*cycle, task],
        function["place"],
        say_n(
            "The loop {path} was still going after {n} step: GraphRecursionError",
            "The loop {path} was still going after {n} steps: GraphRecursionError",
            steps,
            path=" → ".join(one["node"] for one in [*cycle, cycle[0]]),
        ),
        why,
        fix,
    )


def _ahead(case: Case, members: set[str]) -> set[str]:
    """Return what the nodes that were due could lead to."""
    return reachable(case.graph, case.run["next"]) if set(case.run["next"]) - members else set()


def _reasons(case: Case, cycle: list[Task], task: Task, function: Function) -> tuple[str, str]:
    for writer in cycle:
        for write in writer["wrote"]:
            key = write["key"]
            change = case.history.step[writer["id"]]["state"].get(key)
            is_kept = change and change["how"] == "same" and size(change["value"])
            if change and is_kept and size(write["value"]) == 0 and key in function["reads"]:
                names = {"node": writer["node"], "key": key, "value": brief(write["value"])}
                return (
                    say(
                        "{node} wrote {key}={value}, but that changed nothing: the key has a "
                        "reducer, "
                        "so it is still {held}. The way out of the loop depends on that key.",
                        held=brief(change["value"]),
                        **names,
                    ),
                    say(
                        "To clear the key, write Overwrite({value}). Import Overwrite from "
                        "langgraph.types.",
                        **names,
                    ),
                )
    written = {write["key"]: brief(write["value"]) for one in cycle for write in one["wrote"]}
    why = say("The last round wrote nothing.")
    if written:
        why = say(
            "The last round wrote {values}.", values=listed(f"{k}={v}" for k, v in written.items())
        )
    if choice := task["routes"][0]["targets"] if task.get("routes") else task.get("goto"):
        names = {
            "who": case.who(task, function),
            "choice": listed(map(title, dict.fromkeys(choice))),
        }
        why += " " + say("{who} still chose {choice}.", **names)
    else:
        why += " " + say("Only static edges lead round this cycle, so nothing can leave it.")
    return why, say(
        "Give the loop an exit that it must reach, such as a counter compared with >=. "
        'If it really needs more steps, raise "recursion_limit" in the config.'
    )


def _cycle(case: Case, task: Task) -> list[Task]:
    """Walk back from a task until a node repeats. Return that round, in running order."""
    chain: dict[str, Task] = {}
    while task["node"] not in chain:
        chain[task["node"]] = task
        if not task["causes"] or task["causes"][-1]["task"] not in case.history.tasks:
            return []
        task = case.history.tasks[task["causes"][-1]["task"]]
    return list(chain.values())[list(chain).index(task["node"]) :][::-1]
