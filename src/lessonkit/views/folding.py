"""Fold what repeats: the copies of a fan-out, and the rounds of a loop."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from lessonkit.probe.records import Graph, Step, Task
from lessonkit.trace import title
from lessonkit.words import copies, listed

MOST_COPIES = 4  # tasks of one node that a step shows one by one
LONGEST_ROUND = 12  # steps


@dataclass(frozen=True)
class Fold:
    """The items from `start` up to `stop` are left out."""

    start: int
    stop: int
    period: int = 0  # they repeat the last `period` items before them. 0 if they do not


def groups(step: Step, keep: set[int]) -> list[list[Task]]:
    """Split a step's tasks into rows. Failed tasks and those in `keep` get a row of their own."""
    by_node: dict[str, list[Task]] = {}
    for task in step["tasks"]:
        by_node.setdefault(task["node"], []).append(task)
    rows: list[list[Task]] = []
    for tasks in by_node.values():
        if len(tasks) <= MOST_COPIES:
            rows += [[task] for task in tasks]
            continue
        odd = [t for t in tasks if t["id"] in keep or t["status"] in ("failed", "interrupted")][:2]
        rows += [[task for task in tasks if not any(task is one for one in odd)]]
        rows += [[task] for task in odd]
    return rows


def name(tasks: list[Task]) -> str:
    return copies(title(tasks[0]["node"]), len(tasks))


def started_by(graph: Graph, tasks: list[Task]) -> str:
    """Say what started these tasks: "edge from a", "defer, after edge from a and b"..."""
    ways: dict[str, Counter[str]] = {}
    for how, node, _ in {tuple(cause.values()): 0 for task in tasks for cause in task["causes"]}:
        ways.setdefault(str(how), Counter())[title(str(node))] += 1
    text = "; ".join(
        f"{how} from " + listed(copies(node, n) for node, n in nodes.items())
        for how, nodes in ways.items()
    )
    if graph["nodes"][tasks[0]["node"]]["deferred"] and tasks[0]["payload"] is None:
        return f"defer, after {text}" if text else "defer"
    return text or "the checkpoint"


def signature(step: Step) -> Hashable:
    return tuple({task["node"]: task["status"] for task in step["tasks"]}.items())


def fold(signatures: Sequence[Hashable], most: int) -> list[int | Fold]:
    """Return the indexes to show, with a Fold for each gap: about `most` entries at most.

    A repeated stretch keeps its first and last round. If that is not enough, the middle goes.
    """
    shown: list[int | Fold] = []
    index = 0
    while index < len(signatures):
        for period in range(1, LONGEST_ROUND + 1):
            stop = index + period
            while stop < len(signatures) and signatures[stop] == signatures[stop - period]:
                stop += 1
            rounds = (stop - index) // period
            if rounds >= 4 and rounds * period > 6:
                last = index + (rounds - 1) * period
                shown += [*range(index, index + period), Fold(index + period, last, period)]
                shown += range(last, last + period)
                index = last + period
                break
        else:
            shown.append(index)
            index += 1
    if len(shown) <= most:
        return shown
    head, tail = shown[: most * 2 // 3], shown[-(most // 3) :]
    start = head[-1].stop if isinstance(head[-1], Fold) else head[-1] + 1
    return [*head, Fold(start, tail[0].start if isinstance(tail[0], Fold) else tail[0]), *tail]
