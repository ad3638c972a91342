"""The tracer's records, indexed so that one can ask what led to what."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from lessonkit.course import shown
from lessonkit.probe.records import (
    END,
    START,
    Chooser,
    Graph,
    Hop,
    Place,
    Run,
    Step,
    Task,
    Unfilled,
)

MOST_RESUMED = 10  # how many interrupts back a run's history reaches


def title(node: str) -> str:
    return {START: "START", END: "END"}.get(node, node)


def where(place: Place, base: Path | None = None) -> str:
    return f"{shown(place['file'], base)}:{place['line']}"


def steps_of(run: Run) -> list[Step]:
    """Return a run's steps, with START's first."""
    return [run["input"], *run["steps"]] if run["input"] else run["steps"]


def tasks_of(run: Run) -> Iterator[Task]:
    return (task for step in steps_of(run) for task in step["tasks"])


def awaited(join: Unfilled) -> list[str]:
    """Return the nodes that a list edge still waits for."""
    came = {cause["node"] for cause in join["arrived"]}
    return [source for source in join["sources"] if source not in came]


def chooser(graph: Graph, node: str, hop: Hop) -> Chooser:
    """Return the router, or else the node, that asked for a hop."""
    source = graph["nodes"][node]
    return source if hop["router"] is None else source["routers"][hop["router"]]


def options(function: Chooser) -> list[str]:
    """Return where a function may go: as declared or, failing that, as its source suggests."""
    return function["options"] or function["mentions"]


def reachable(graph: Graph, starts: Iterable[str]) -> set[str]:
    """Return these nodes and all that can follow them, by any edge or choice."""
    following: dict[str, list[str]] = {
        name: [
            *(node["options"] or node["sends"]),
            *(option for router in node["routers"] for option in options(router)),
        ]
        for name, node in graph["nodes"].items()
    }
    for edge in graph["edges"]:
        for source in edge["sources"]:
            following[source].append(edge["target"])
    found, frontier = set(), list(starts)
    while frontier:
        if (name := frontier.pop()) in following and name not in found:
            found.add(name)
            frontier += following[name]
    return found


class Trace:
    def __init__(self, records: list[dict[str, Any]]) -> None:
        self.graphs: dict[int, Graph] = {
            r["graph"]["id"]: r["graph"] for r in records if "graph" in r
        }
        self.runs: list[Run] = sorted(
            (r["run"] for r in records if "run" in r), key=lambda r: r["id"]
        )
        self._by_id = {run["id"]: run for run in self.runs}
        self.tasks: dict[int, Task] = {}
        self.step: dict[int, int] = {}  # of each task
        self.run: dict[int, Run] = {}  # of each task
        self.subgraph_runs: dict[int, list[Run]] = {}  # of each task that has any
        for run in self.runs:
            for step in steps_of(run):
                for task in step["tasks"]:
                    self.tasks[task["id"]] = task
                    self.step[task["id"]], self.run[task["id"]] = step["step"], run
        self.top_runs = [run for run in self.runs if run["parent"] not in self.tasks]
        for run in self.runs:
            if run["parent"] in self.tasks:
                self.subgraph_runs.setdefault(run["parent"] or 0, []).append(run)

    def graph(self, run: Run) -> Graph:
        return self.graphs[run["graph"]]

    def top_run(self, run: Run) -> Run:
        while run["parent"] in self.run:
            run = self.run[run["parent"] or 0]
        return run

    def history(self, run: Run) -> list[Task]:
        """Return the tasks that a run started, after those of the runs that it resumed."""
        tasks = [task for task in tasks_of(run) if task["status"] != "saved"]
        for _ in range(MOST_RESUMED):
            if run["resumes"] not in self._by_id:
                break
            run = self._by_id[run["resumes"] or 0]
            tasks[:0] = [task for task in tasks_of(run) if task["status"] == "done"]
        return tasks

    def ancestors(self, tasks: Iterable[Task], since: int) -> set[int]:
        """Return the tasks that led to these, back to step `since`."""
        found: set[int] = set()
        frontier = list(tasks)
        while frontier:
            for cause in frontier.pop()["causes"]:
                earlier = cause["task"]
                if earlier not in found and self.step.get(earlier, since - 1) >= since:
                    found.add(earlier)
                    frontier.append(self.tasks[earlier])
        return found
