"""Show a traced script in the terminal: each run step by step, then its findings."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lessonkit.course import shown
from lessonkit.explain import Explanation
from lessonkit.probe.records import START, SYNTAX_ERRORS, Run, Step, Task
from lessonkit.trace import awaited, steps_of, tasks_of, title, where
from lessonkit.traps.finding import Finding
from lessonkit.views import folding, terminal
from lessonkit.views.folding import Fold
from lessonkit.views.sketch import sketch
from lessonkit.views.terminal import paint, wrap
from lessonkit.words import clip, copies, count, listed

MOST_RUNS, MOST_STEPS, MOST_ROWS, MOST_PRINTED = 12, 18, 12, 4
ENDINGS = {
    "interrupted": "paused at an interrupt",
    "out of steps": "stopped at the recursion limit",
    "failed": "failed",
    "left": "left by Command.PARENT",
    "stopped": "stopped before its end",
}
STATUS = {
    "saved": "not run again: its writes were saved",
    "failed": "raised",
    "interrupted": "interrupted:",
    "left": "left for the parent graph",
    "unfinished": "did not finish",
}


def ending(run: Run) -> str:
    """Say how a run ended, unless it simply finished."""
    is_news = run["error"] and all(task["error"] != run["error"] for task in tasks_of(run))
    error = f": {run['error']}" if is_news else ""
    return ENDINGS.get(run["status"], "") + error


def waiting(run: Run) -> Iterator[str]:
    for join in run["unfilled"]:
        yield f"{join['target']} still waits for {listed(awaited(join))}"


def details(task: Task) -> Iterator[tuple[str, str]]:
    """Yield what a task was given and what it did, as (label, text)."""
    if task["payload"] is not None:
        yield "given", task["payload"]
    yield from (("printed", line) for line in _first_lines(task["printed"]))
    yield from (("wrote", f"{key} = {value}") for key, value in task["wrote"].items())
    if task["goto"] is not None:
        yield "goto", _targets(task["goto"])
    for route in task["routes"]:
        is_plain = "Send(" in route["value"] or all(t in route["value"] for t in route["targets"])
        targets = _targets(route["targets"])
        yield "router", f"chose {targets}" if is_plain else f"returned {route['value']}: {targets}"
    if task["status"] in STATUS:
        yield "status", f"{STATUS[task['status']]} {task['error']}".strip()


def _targets(names: list[str]) -> str:
    counted = Counter(map(title, names)).items()
    return listed(copies(name, n) for name, n in counted) or "nothing"


def _first_lines(text: str) -> list[str]:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    return lines if len(lines) <= MOST_PRINTED else [*lines[: MOST_PRINTED - 1], "…"]


def verdict(explanation: Explanation) -> list[str]:
    """Say, in plain sentences, what the reader must know about how the script ended."""
    end, name = explanation.ending, shown(explanation.script)
    notes = []
    if crash := end and end["crash"]:
        at = f" ({where(crash['place'])})" if crash["place"] else ""
        if crash["type"] in SYNTAX_ERRORS:
            notes.append(f"There is a syntax error{at}: {crash['message']}.")
        elif crash["type"] == "ModuleNotFoundError":
            notes.append(
                f"An import failed{at}: {crash['message']}. Install it, or name the script's own "
                "environment with --python."
            )
        elif crash["type"] == "KeyboardInterrupt":
            notes.append(f"{name} was stopped by Ctrl-C{at}.")
        else:
            notes.append(f"{name} crashed{at}: {crash['type']}: {crash['message']}")
    elif explanation.exit_code:
        notes.append(f"{name} ended with exit status {explanation.exit_code}.")
    if end is None:
        notes.append("The process ended abruptly, so a run that was under way is not shown.")
    elif not explanation.trace.runs and not notes:
        notes.append(
            f"{name} ran no graph. There is something to explain once it calls invoke() or "
            "stream() on a compiled StateGraph."
        )
    return notes


class Timeline:
    def __init__(self, explanation: Explanation, width: int, base: Path | None = None) -> None:
        self.explanation, self.trace = explanation, explanation.trace
        self.width, self.base = width, base
        self.pinned = {finding.task for finding in explanation.findings}
        self.drawn: set[tuple[str, ...]] = set()
        self.told: set[object] = set()

    def report(self, numbers: list[int]) -> Iterator[str]:
        """Yield all that `lesson explain` prints after the script's own output."""
        runs = self.explanation.runs(numbers)
        signatures = [(run["status"], *map(folding.signature, run["steps"])) for _, run in runs]
        for entry in folding.fold(signatures, MOST_RUNS):
            yield ""
            if isinstance(entry, Fold):
                span = f"{runs[entry.start][0]:,} to {runs[entry.stop - 1][0]:,}"
                same = " take the same steps" if entry.period else " are left out"
                yield paint(f"⋮ Runs {span}{same}. See one with --run N.", "faint")
                yield from self.findings([run for _, run in runs[entry.start : entry.stop]])
            else:
                if not numbers and (before := runs[entry][1]["printed_before"].strip()):
                    yield from [*self.printed(before, ""), ""]
                yield from self.run(*runs[entry], draw=True)
        end = self.explanation.ending
        if runs and not numbers and end and end["printed"].strip():
            yield from ["", *self.printed(end["printed"], "")]
        yield ""
        for note in verdict(self.explanation):
            yield from wrap(note, self.width, style="bad" if self.explanation.exit_code else "")
        if runs:
            traps = count(len(self.told), "trap") if self.told else "No traps"
            line = f"{traps} found in {count(len(runs), 'run')}."
            if self.explanation.exit_code and not self.told:
                line = "None of the known traps explains that."
            yield paint(line, "warn" if self.told or self.explanation.exit_code else "good")

    def run(self, number: int, run: Run, *, draw: bool) -> Iterator[str]:
        heading = f"Run {number} of {len(self.trace.top_runs):,} ({where(run['place'], self.base)})"
        yield paint(heading, "strong")
        picture = sketch(self.trace.graph(run), run, self.width - 2) if draw else []
        if picture and tuple(picture) not in self.drawn:
            self.drawn.add(tuple(picture))
            yield from ["", *(f"  {line}" for line in picture)]
        yield ""
        yield from self.steps(run, "", MOST_STEPS)
        yield from self.findings([run])

    def steps(self, run: Run, indent: str, most: int) -> Iterator[str]:
        steps = steps_of(run)
        margin = len(f"step {steps[-1]['step']:,}") + 2 if steps else 0
        if run["input"] is None:
            yield paint(f"{indent}resumed from a checkpoint", "faint")
        for entry in folding.fold([folding.signature(step) for step in steps], most):
            if isinstance(entry, Fold):
                gap = steps[entry.start : entry.stop]
                ran = _targets([task["node"] for step in gap for task in step["tasks"]])
                line = f"⋮ steps {gap[0]['step']:,} to {gap[-1]['step']:,}: {ran}"
                yield from wrap(line, self.width, indent + " " * margin, style="faint")
            else:
                yield from self.step(run, steps[entry], indent, margin, most)
        for line in filter(None, [*waiting(run), ending(run)]):
            yield from wrap(line, self.width, indent + "end".ljust(margin), style="warn")

    def step(self, run: Run, step: Step, indent: str, margin: int, most: int) -> Iterator[str]:
        rows, graph = folding.groups(step, self.pinned), self.trace.graph(run)
        inner = indent + " " * margin
        label = "input" if step is run["input"] else f"step {step['step']:,}"
        lead = indent + paint(label.ljust(margin), "strong")
        for tasks in rows[:MOST_ROWS]:
            task = tasks[0]
            if task["node"] == START:
                given = ", ".join(f"{key} = {value}" for key, value in task["wrote"].items())
                yield lead + paint(clip(given or "nothing", self.width - len(inner)))
            else:
                name = folding.name(tasks)
                room = max(self.width - len(inner) - len(name) - 1, 30)
                first, *rest = wrap(f"← {folding.started_by(graph, tasks)}", room, "", "  ")
                yield f"{lead}{paint(name, 'name')} {first}"
                yield from (f"{inner}{' ' * len(name)} {line}" for line in rest)
            if len(tasks) > 1:
                yield paint(f"{inner}  the first of them:", "faint")
            for child in self.trace.subgraph_runs.get(task["id"], [])[:2]:
                yield from self.steps(child, f"{inner}  │ ", max(most // 2, 6))
            for kind, text in details(task):
                if task["node"] != START or kind != "wrote":
                    yield from self.detail(f"{inner}  ", kind, text)
            lead = inner
        if len(rows) > MOST_ROWS:
            rest = [task["node"] for tasks in rows[MOST_ROWS:] for task in tasks]
            yield from wrap(f"and {_targets(rest)}", self.width, inner, style="faint")
        yield from self.printed(step["printed"], inner)

    def detail(self, indent: str, kind: str, text: str) -> Iterator[str]:
        """Yield a labelled line. A long one takes two, and loses the rest."""
        label = "" if kind == "status" else f"{kind} "
        room = max(self.width - len(indent) - len(label), 20)
        lines = wrap(clip(text, 2 * room), room)
        for line in lines[:1] + [clip(" ".join(lines[1:]), room)] * (len(lines) > 1):
            style = "warn" if kind == "status" else ""
            yield indent + paint(label, "faint") + paint(clip(line, room), style)
            label = " " * len(label)

    def printed(self, text: str, indent: str) -> Iterator[str]:
        for line in _first_lines(text):
            yield from self.detail(indent, "printed", line)

    def findings(self, runs: list[Run]) -> Iterator[str]:
        for found in self.explanation.findings_in(runs):
            if found.identity not in self.told:
                self.told.add(found.identity)
                yield ""
                yield from finding(found, self.width, self.base)


def finding(found: Finding, width: int, base: Path | None = None) -> Iterator[str]:
    yield from wrap(f"{found.what} ({where(found.place, base)})", width, "! ", style="warn")
    yield from wrap(found.why, width, "  ")
    yield from wrap(found.fix, width, "  Fix: ")
    yield from wrap(
        f'[{found.kind}] See "{found.section}" in the lesson.', width, "  ", style="faint"
    )


def as_block(explanation: Explanation, numbers: list[int], root: Path) -> str:
    """Return runs for the text of the course, without the graph, which the text draws itself."""
    timeline = Timeline(explanation, 80, root)
    runs = [["", *timeline.run(*run, draw=False)] for run in explanation.runs(numbers)]
    return terminal.as_block([line for run in runs for line in run][1:])
