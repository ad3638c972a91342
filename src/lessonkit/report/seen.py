"""`with explain() as seen:`, the recorder for scripts, notebooks and checks."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from lessonkit.record import places, recorder
from lessonkit.record.document import Record, Run
from lessonkit.record.history import History, title
from lessonkit.record.recording import Recording

if TYPE_CHECKING:
    from lessonkit.report.assemble import Explanation


class Fields(dict[str, Any]):
    """A dict whose keys can be read as attributes too."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


@dataclass(frozen=True)
class SeenTask:
    node: str
    step: int
    after: list[str]  # the nodes that started it
    sent: bool  # by a Send


class Seen(AbstractContextManager["Seen"]):
    """What the graphs did inside a `with` block. It keeps none of their objects alive."""

    def __init__(self) -> None:
        self.records: list[Record] = []

    def __enter__(self) -> "Seen":
        self.records = []
        self._recording = Recording(self.records.append)
        recorder.start(self._recording)
        return self

    def __exit__(self, _: Any, error: BaseException | None, __: Any) -> None:
        recorder.stop(self._recording, places.failure(error) if error else None)

    def _last_run(self) -> Run | None:
        if self._recording.unrecorded:
            self._explanation()  # raises, and says why
        runs = History([], [record["run"] for record in self.records if "run" in record]).top_runs
        return max(runs, key=lambda run: run["id"], default=None)

    @property
    def steps(self) -> list[list[str]]:
        """The nodes that ran in each step of the last run. Each copy that a Send started counts."""
        steps: dict[int, list[str]] = {}
        for task in self.tasks:
            steps.setdefault(task.step, []).append(task.node)
        return list(steps.values())

    @property
    def tasks(self) -> list[SeenTask]:
        """Each call of a node in the last run, in order."""
        run = self._last_run()
        return [
            SeenTask(
                task["node"],
                step["step"],
                [title(c["node"]) for c in task["causes"]],
                "payload" in task,
            )
            for step in (run["steps"] if run else ())
            for task in step["tasks"]
            if task["status"] not in ("saved", "not started")
        ]

    @property
    def findings(self) -> list[Fields]:
        """The traps of all the runs, with the fields that `lesson explain --json` gives them."""
        return [Fields(finding) for finding in self._explanation().findings()]

    def _explanation(self) -> "Explanation":
        from lessonkit.report.assemble import Explanation

        is_open = not any("ending" in record for record in self.records)
        return Explanation([*self.records, *[{"ending": self._recording.ending(None)}] * is_open])

    def _lines(self) -> Iterator[str]:
        from lessonkit import terminal
        from lessonkit.report.timeline import Timeline

        return Timeline(self._explanation(), terminal.width()).report()

    def __repr__(self) -> str:
        from lessonkit import terminal

        return terminal.as_block(self._lines()).strip("\n")

    def _repr_html_(self) -> str:
        from lessonkit.report import page

        return page.in_notebook(self._explanation(), repr(self))


def explain() -> Seen:
    """Record the graphs that run inside a `with` block.

    >>> with explain() as seen:
    ...     graph.invoke({"root": "mini_repo"})
    >>> print(seen)
    """
    return Seen()
