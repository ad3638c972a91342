"""A document's runs, indexed so that one can ask what led to what."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from lessonkit.record.document import END, START, Change, Function, Graph, Hop, Run, Step, Task

MOST_RESUMED = 10  # how many interrupts back a run's history reaches


def title(node: str) -> str:
    return {START: "START", END: "END"}.get(node, node)


def steps_of(run: Run) -> list[Step]:
    """Return a run's steps, with START's first."""
    return [run["input"], *run["steps"]] if run["input"] else run["steps"]


def tasks_of(run: Run) -> Iterator[Task]:
    return (task for step in steps_of(run) for task in step["tasks"])


def chooser(graph: Graph, node: str, hop: Hop) -> Function:
    """Return the router, or else the node, that asked for a hop."""
    source = graph["nodes"][node]
    return source["routers"][hop["router"]] if "router" in hop else source


def options(graph: Graph, function: Function) -> list[str]:
    """Return where a function may go: as declared or, failing that, as its source suggests."""
    named = [name for name in function["names"] if name in graph["nodes"] or name == END]
    return list(function["options"] or named)


def reachable(graph: Graph, starts: Iterable[str]) -> set[str]:
    """Return these nodes and all that can follow them, by any edge or choice."""
    following: dict[str, list[str]] = {
        name: [
            *(node["options"] or node["sends"]),
            *(option for router in node["routers"] for option in options(graph, router)),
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


def last_change(run: Run, key: str, before: float = float("inf")) -> Change | None:
    """Return the latest word on a key before a step. None if it had no value."""
    earlier = (step["state"] for step in reversed(steps_of(run)) if step["step"] < before)
    return next((state[key] for state in earlier if key in state), run["state"].get(key))


class History:
    def __init__(self, graphs: list[Graph], runs: list[Run]) -> None:
        self.graphs = {graph["id"]: graph for graph in graphs}
        self.runs = {run["id"]: run for run in runs}
        self.tasks: dict[int, Task] = {}
        self.step: dict[int, Step] = {}  # of each task
        self.run: dict[int, Run] = {}  # of each task
        for run in runs:
            for step in steps_of(run):
                for task in step["tasks"]:
                    number = task["id"]
                    self.tasks[number], self.step[number], self.run[number] = task, step, run
        self.top_runs = [run for run in runs if run["parent"] not in self.tasks]

    @cached_property
    def subgraph_runs(self) -> dict[int | None, list[Run]]:
        """Return the runs inside each task that has any."""
        found: dict[int | None, list[Run]] = {}
        for run in self.runs.values():
            found.setdefault(run["parent"], []).append(run)
        return found

    @cached_property
    def runs_of(self) -> dict[int, list[Run]]:
        """Return the runs of each graph that has any."""
        found: dict[int, list[Run]] = {}
        for run in self.runs.values():
            found.setdefault(run["graph"], []).append(run)
        return found

    @cached_property
    def numbers(self) -> dict[int, int]:
        """Return the number by which the reader knows each top-level run."""
        return {run["id"]: number for number, run in enumerate(self.top_runs, 1)}

    def unrun(self) -> list[Graph]:
        """Return the graphs that were compiled, and neither run nor made a node of another."""
        used = {run["graph"] for run in self.runs.values()}
        used |= {inner for graph in self.graphs.values() for inner in graph["subgraphs"]}
        return [graph for number, graph in self.graphs.items() if number not in used]

    def graph(self, run: Run) -> Graph:
        return self.graphs[run["graph"]]

    def number(self, task: Task) -> int:
        """Return the number of a task's step."""
        return self.step[task["id"]]["step"]

    def top_run(self, run: Run) -> Run:
        while run["parent"] in self.run:
            run = self.run[run["parent"] or 0]
        return run

    def run_number(self, run: Run) -> int:
        """Return the reader's number for a run, or for the run that it is a subgraph of."""
        return self.numbers[self.top_run(run)["id"]]

    def resumed(self, run: Run) -> Run | None:
        """Return the run that this one goes on from, without new input."""
        checkpoint = None if run["input"] else run.get("checkpoint")
        return self.runs.get(checkpoint["run"] or 0) if checkpoint else None

    def so_far(self, run: Run) -> list[Task]:
        """Return the tasks that a run started, after those of the runs that it resumed."""
        tasks = [task for task in tasks_of(run) if task["status"] not in ("saved", "not started")]
        for _ in range(MOST_RESUMED):
            if not (earlier := self.resumed(run)):
                break
            # A pause keeps what finished in its own step. A fork keeps nothing past its checkpoint.
            last = run["checkpoint"]["step"] + (not run["checkpoint"]["forked"])
            last = min(last, self.number(tasks[0])) if tasks else last
            tasks[:0] = [
                t for t in tasks_of(earlier) if t["status"] == "done" and self.number(t) <= last
            ]
            run = earlier
        return tasks

    def ancestors(self, tasks: Iterable[Task], since: int) -> set[int]:
        """Return the tasks that led to these, back to step `since`."""
        found: set[int] = set()
        frontier = list(tasks)
        while frontier:
            for cause in frontier.pop()["causes"]:
                earlier = self.tasks.get(cause["task"])
                if earlier and earlier["id"] not in found and self.number(earlier) >= since:
                    found.add(earlier["id"])
                    frontier.append(earlier)
        return found
