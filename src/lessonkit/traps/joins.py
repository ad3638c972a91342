"""Traps where branches meet."""

from collections.abc import Iterator
from itertools import pairwise

from lessonkit.probe.records import Run, Task
from lessonkit.trace import Trace, awaited, reachable, title
from lessonkit.traps.finding import Finding, literal
from lessonkit.words import listed


def _visits(trace: Trace, run: Run) -> dict[str, list[list[Task]]]:
    """Return each node's tasks, a list for each step in which it ran."""
    visits: dict[str, dict[int, list[Task]]] = {}
    for task in trace.history(run):
        visits.setdefault(task["node"], {}).setdefault(trace.step[task["id"]], []).append(task)
    return {node: list(by_step.values()) for node, by_step in visits.items()}


def _sources(tasks: list[Task]) -> list[str]:
    return list(dict.fromkeys(title(cause["node"]) for task in tasks for cause in task["causes"]))


def _ids(tasks: list[Task]) -> set[int]:
    return {task["id"] for task in tasks}


def _was_sent(task: Task) -> bool:
    return task["payload"] is not None


def repeated_joins(trace: Trace, run: Run) -> Iterator[Finding]:
    graph, visits = trace.graph(run), _visits(trace, run)
    for name, steps in visits.items():
        node = graph["nodes"].get(name)
        if not node or node["deferred"]:
            continue
        for first, second in pairwise(steps):
            early, late = _sources(first), _sources(second)
            if (
                not early
                or not late
                or set(early) == set(late)
                or trace.run[second[0]["id"]] is not run
            ):
                continue
            if all(map(_was_sent, first)) or all(map(_was_sent, second)):
                continue  # a Send is work of its own, not a branch arriving
            one, two = trace.step[first[0]["id"]], trace.step[second[0]["id"]]
            before_second = trace.ancestors(second, since=one - 1)
            if before_second & _ids(first):
                continue  # a loop
            in_line = any(cause["task"] in before_second for cause in first[0]["causes"])
            looping = any(len(visits.get(source, ())) > 1 for source in (*early, *late))
            if in_line and looping and name not in reachable(graph, _next(first)):
                continue  # a bystander that a loop's nodes report to
            times = "twice" if len(steps) == 2 else f"{len(steps):,} times"
            gap = "one step" if two - one == 1 else f"{two - one} steps"
            numbers = listed(trace.step[tasks[0]["id"]] for tasks in steps)
            yield Finding(
                "join-runs-twice",
                name,
                second[0]["id"],
                node["added"],
                f"{name} ran {times}, in steps {numbers}",
                f"{listed(early)} reached it in step {one}; {listed(late)}, {gap} later. "
                "An edge starts its target at once, without waiting for the other edges.",
                f"To run it once, after both: add_node({literal(name)}, ..., defer=True)",
            )
            break


def _next(tasks: list[Task]) -> list[str]:
    return [hop["target"] for task in tasks for hop in task["hops"]]


def starved_joins(trace: Trace, run: Run) -> Iterator[Finding]:
    if run["status"] != "done" or not run["unfilled"]:
        return
    graph, visits = trace.graph(run), _visits(trace, run)
    for join in run["unfilled"]:
        name, last = join["target"], trace.tasks.get(join["arrived"][-1]["task"])
        if last is None or trace.run[last["id"]] is not run:
            continue
        if earlier := visits.get(name):
            # It did run. Only a new round that it set off itself, and that stalled, is a trap.
            since = trace.step[earlier[-1][0]["id"]]
            if not trace.ancestors([last], since) & _ids(earlier[-1]):
                continue
        came = list(dict.fromkeys(cause["node"] for cause in join["arrived"]))
        missing = awaited(join)
        edge = next(
            e for e in graph["edges"] if (e["sources"], e["target"]) == (join["sources"], name)
        )
        yield Finding(
            "join-never-runs",
            name,
            last["id"],
            edge["added"],
            f"{name} {'did not run again' if earlier else 'never ran'}: "
            f"its list edge was still waiting for {listed(missing)}",
            f"A list edge fires once every node in it has run. {listed(map(title, came))} arrived, "
            f"but {listed(missing)} did not, so the run ended with no error.",
            f"Use a separate add_edge from each of them, and add_node({literal(name)}, ..., "
            "defer=True), which waits only for branches that are running.",
        )


def deferred_too_early(trace: Trace, run: Run) -> Iterator[Finding]:
    graph = trace.graph(run)
    if not any(node["deferred"] for node in graph["nodes"].values()):
        return
    visits = _visits(trace, run)
    by_step = {step["step"]: step["tasks"] for step in run["steps"]}
    for name, node in graph["nodes"].items():
        steps = visits.get(name, []) if node["deferred"] else []
        for tasks, later in zip(steps, [*steps[1:], []], strict=False):
            step = trace.step[tasks[0]["id"]]
            others = [task for task in by_step.get(step, []) if task["node"] != name]
            sent = [task for task in tasks if _was_sent(task)]
            senders = {cause["task"] for task in sent for cause in task["causes"]}
            leading = trace.ancestors(later, since=step)
            feeders = [] if leading & _ids(tasks) else [t for t in others if t["id"] in leading]
            workers = [
                task
                for task in others
                if _was_sent(task) and (task["id"] in leading or task["wrote"])
            ]
            if sent and (others or len(senders) > 1):
                beside = others
                why = f"{listed(_sources(sent))} started it with a Send, and a Send ignores defer."
                fix = f"Reach {name} by an edge from the work it needs, not by a Send."
            elif workers:
                beside = workers
                why = (
                    f"{listed(_sources(tasks))} had asked for it, and only Sends were pending. "
                    "defer waits for nodes that edges start, not for Sends."
                )
                names = ", ".join(
                    map(literal, dict.fromkeys([*_sources(tasks), workers[0]["node"]]))
                )
                fix = f"Wait by name instead: add_edge([{names}], {literal(name)})"
            elif feeders:
                beside = feeders
                why = "Deferred nodes are released together, so one cannot wait for another."
                fix = f"Let only the last node before it lead to {name}, or join with a list edge."
            else:
                continue
            company = listed(dict.fromkeys(task["node"] for task in beside))
            what = f"{name} is deferred, but ran in step {step}"
            what += f" beside {company}" if company else f", {len(tasks):,} times"
            what += f", and again in step {trace.step[later[0]['id']]}" if later else ""
            yield Finding(
                "deferred-runs-early", name, tasks[0]["id"], node["added"], what, why, fix
            )
            break
