"""Traps where branches meet."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lessonkit.record.document import Task
from lessonkit.record.history import reachable, title
from lessonkit.traps.rule import JOINS, Case, Found, closest, is_own, literal, literals, trap
from lessonkit.words import listed, say, say_n


def _sources(tasks: list[Task]) -> list[str]:
    """Return the nodes whose tasks started these."""
    return list(dict.fromkeys(c["node"] for task in tasks for c in task["causes"] if c["task"]))


def _names(nodes: list[str]) -> str:
    return listed(map(title, nodes))


def _ids(tasks: list[Task]) -> set[int]:
    return {task["id"] for task in tasks}


def _was_sent(task: Task) -> bool:
    return "payload" in task


def _by_list_edge(name: str, sources: list[str]) -> str:
    return say(
        "Wait by name: put {edge} in place of the separate ways to {node}.",
        edge=f"add_edge([{literals(sources)}], {literal(name)})",
        node=name,
    )


@trap("join-runs-twice", JOINS)
def repeated_joins(case: Case) -> Iterator[Found]:
    history = case.history
    for name, steps in case.visits.items():
        node = case.nodes.get(name)
        if not node or node["deferred"] or node["is_handler"] or not is_own(node["added"]):
            continue
        if len({cause["node"] for tasks in steps for t in tasks for cause in t["causes"]}) < 2:
            continue
        for first, second in pairwise(steps):
            early, late = _sources(first), _sources(second)
            is_here = history.run[second[0]["id"]] is case.run
            if not early or not late or set(early) == set(late) or not is_here:
                continue
            if all(map(_was_sent, first)) or all(map(_was_sent, second)):
                continue  # a Send is work of its own, not a branch arriving
            one, two = case.step(first[0]), case.step(second[0])
            before_second = history.ancestors(second, since=one - 1)
            if before_second & _ids(first):
                continue  # a loop
            if any(
                not c["task"]
                for n in before_second
                for c in history.tasks[n]["causes"]
                if case.step(history.tasks[n]) > one
            ):
                continue  # the caller sent the run this way, by an edit or a Command
            in_line = any(cause["task"] in before_second for cause in first[0]["causes"])
            looping = any(len(case.visits.get(source, ())) > 1 for source in (*early, *late))
            following = reachable(case.graph, [h["target"] for t in first for h in t["hops"]])
            if in_line and looping and name not in following:
                continue  # a bystander that a loop's nodes report to
            why, fix = _not_waiting(case, name, steps, one)
            yield Found(
                name,
                [*first, *second],
                node["added"],
                _ran_again(name, [case.step(tasks[0]) for tasks in steps]),
                say_n(
                    "{early} reached it in step {step}; {late}, one step later.",
                    "{early} reached it in step {step}; {late}, {n} steps later.",
                    two - one,
                    early=_names(early),
                    step=one,
                    late=_names(late),
                )
                + " "
                + why,
                fix,
            )
            break


def _ran_again(name: str, steps: list[int]) -> str:
    if len(steps) == 2:
        return say("{node} ran twice, in steps {steps}", node=name, steps=listed(steps))
    return say_n(
        "{node} ran {n} time, in steps {steps}",
        "{node} ran {n} times, in steps {steps}",
        len(steps),
        node=name,
        steps=listed(steps),
    )


def _not_waiting(case: Case, name: str, steps: list[list[Task]], since: int) -> tuple[str, str]:
    """Say why a node did not wait, and what would make it. The user may have tried already."""
    why = say("An edge starts its target at once, without waiting for the other edges.")
    edges = [edge for edge in case.graph["edges"] if edge["target"] == name]
    awaited = {source for edge in edges if edge["waits"] for source in edge["sources"]}
    if extra := [e["sources"][0] for e in edges if not e["waits"] and e["sources"][0] in awaited]:
        calls = listed(f"add_edge({literal(source)}, {literal(name)})" for source in extra)
        why = say("The list edge waits, but a separate edge beside it still fires at once.")
        return why, say("Remove {calls}.", calls=calls)
    options = re.findall(r"\b(d\w+)=", case.nodes[name]["added"]["code"])
    if typo := closest("defer", set(options) - {"defer"}, 0.7):
        why += " " + say(
            "add_node has no option {name}, and ignores it with no warning.", name=typo
        )
    return why, _how_to_wait(case, name, steps, since)


def _how_to_wait(case: Case, name: str, steps: list[list[Task]], since: int) -> str:
    """defer gives way in a step that holds only Sends. There a list edge is what works."""
    last = case.step(steps[-1][0])
    between = [step["tasks"] for step in case.run["steps"] if since <= step["step"] < last]
    others = [[task for task in tasks if task["node"] != name] for tasks in between]
    if any(tasks and all(map(_was_sent, tasks)) for tasks in others):
        sources = _sources([task for tasks in steps for task in tasks])
        return _by_list_edge(name, sources) + " " + say("defer does not wait for Sends.")
    call = f"add_node({literal(name)}, ..., defer=True)"
    return say("To run it once, after both: {call}", call=call)


@trap("join-never-runs", JOINS)
def starved_joins(case: Case) -> Iterator[Found]:
    for join in case.run["unfilled"] if case.run["status"] == "done" else ():
        edge, history = case.graph["edges"][join["edge"]], case.history
        came = [history.tasks[c["task"]] for c in join["arrived"] if c["task"] in history.tasks]
        name = edge["target"]
        if not came or came[-1] not in history.so_far(case.run):
            continue
        if earlier := case.visits.get(name):
            # It did run. Only a new round that it set off itself, and that stalled, is a trap.
            since = case.step(earlier[-1][0])
            if not history.ancestors(came[-1:], since) & _ids(earlier[-1]):
                continue
        names = {"node": name, "missing": listed(join["missing"])}
        yield Found(
            name,
            came,
            edge["added"],
            say("{node} did not run again: its list edge was still waiting for {missing}", **names)
            if earlier
            else say("{node} never ran: its list edge was still waiting for {missing}", **names),
            say(
                "A list edge fires once every node in it has run. Here only {came} did, "
                "so the run ended with no error.",
                came=_names([node for node in edge["sources"] if node not in join["missing"]]),
            )
            + f" {say('defer does not override a list edge.')}" * case.nodes[name]["deferred"],
            say(
                "Use a separate add_edge from each of them, and {call}, "
                "which waits only for branches that are running.",
                call=f"add_node({literal(name)}, ..., defer=True)",
            ),
        )


@trap("deferred-runs-early", JOINS)
def deferred_too_early(case: Case) -> Iterator[Found]:
    for name, node in case.nodes.items():
        steps = case.visits.get(name, []) if node["deferred"] else []
        for tasks, later in zip(steps, [*steps[1:], []], strict=False):
            if case.history.run[tasks[0]["id"]] is case.run and (
                found := _early(case, tasks, later)
            ):
                beside, why, fix = found
                names = {"node": name, "step": case.step(tasks[0])}
                if company := listed(dict.fromkeys(task["node"] for task in beside)):
                    what = say(
                        "{node} is deferred, but ran in step {step} beside {others}",
                        others=company,
                        **names,
                    )
                else:
                    what = say("{node} is deferred, but each Send ran it in step {step}", **names)
                yield Found(name, [*later, tasks[0]], node["added"], what, why, fix)
                break


def _early(case: Case, tasks: list[Task], later: list[Task]) -> tuple[list[Task], str, str] | None:
    """Return what a deferred node should have waited for, why it did not, and the fix."""
    name, step = tasks[0]["node"], case.history.step[tasks[0]["id"]]
    others = [task for task in step["tasks"] if task["node"] != name]
    sent = [task for task in tasks if _was_sent(task)]
    if sent and (others or len({cause["task"] for task in sent for cause in task["causes"]}) > 1):
        return (
            others,
            say(
                "It was started by a Send from {senders}, and a Send ignores defer.",
                senders=_names(_sources(sent)),
            ),
            say("Reach {node} by an edge from the work it needs, not by a Send.", node=name),
        )
    leading = case.history.ancestors(later, since=step["step"])
    if workers := [t for t in others if _was_sent(t) and (t["id"] in leading or t["wrote"])]:
        return (
            workers,
            say(
                "Its turn came after {sources}, when only Sends were left to run. "
                "defer waits for nodes that edges start, not for Sends.",
                sources=_names(_sources(tasks)),
            ),
            _by_list_edge(name, [*_sources(tasks), *(_sources(later) or [workers[0]["node"]])]),
        )
    if not leading & _ids(tasks) and (feeders := [t for t in others if t["id"] in leading]):
        return (
            feeders,
            say("Deferred nodes all start together, so one cannot wait for another."),
            _by_list_edge(name, [*_sources(tasks), *_sources(later)]),
        )
    return None
