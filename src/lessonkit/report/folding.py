"""Fold what repeats: the copies of a fan-out, and the rounds of a loop."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from lessonkit.record.document import Step, Task

MOST_COPIES = 4  # tasks of one node that a step shows one by one
LONGEST_ROUND = 12  # steps


@dataclass(frozen=True)
class Fold:
    """The items from `start` up to `stop` are left out."""

    start: int
    stop: int
    period: int = 0  # they repeat the last `period` items before them. 0 if they do not


def groups(step: Step, keep: set[int]) -> list[list[Task]]:
    """Split a step's tasks into rows. Many copies share one, if they ended in the same way."""
    alike: dict[tuple[str, str], list[Task]] = {}
    for task in step["tasks"]:
        alike.setdefault((task["node"], task["status"]), []).append(task)
    rows: list[list[Task]] = []
    for tasks in alike.values():
        if len(tasks) <= MOST_COPIES:
            rows += [[task] for task in tasks]
            continue
        kept = [task["id"] for task in tasks if task["id"] in keep][:2]
        rows += [[task for task in tasks if task["id"] not in kept]]
        rows += [[task] for task in tasks if task["id"] in kept]
    return rows


def signature(step: Step) -> Hashable:
    return frozenset([(task["node"], task["status"]) for task in step["tasks"]])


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
