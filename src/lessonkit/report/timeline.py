"""Show a document in the terminal: each run step by step, then its findings."""

from collections.abc import Iterable, Iterator, Sequence

from lessonkit import terminal
from lessonkit.record.document import START, Finding, Graph, Run, Step, Task
from lessonkit.record.history import steps_of, tasks_of, title
from lessonkit.record.preview import preview
from lessonkit.report import folding, phrases
from lessonkit.report.assemble import Explanation, where
from lessonkit.report.folding import Fold
from lessonkit.report.sketch import sketch
from lessonkit.terminal import paint, wrap
from lessonkit.words import clip, copies, say, say_n

MOST_RUNS, MOST_STEPS, MOST_ROWS, MOST_SUBGRAPH_RUNS, MOST_UNRUN = 12, 18, 12, 4, 6


def notes(explanation: Explanation) -> list[str]:
    ending = explanation.document["ending"]
    place = ending and ending["crash"] and ending["crash"]["place"]
    return list(
        phrases.notes(explanation.document, where(place, explanation.base) if place else "")
    )


def see_also(finding: Finding) -> str:
    if finding["section"]:
        return say('See "{section}" in the lesson.', section=finding["section"])
    return say("See docs/traps.md.")


class Timeline:
    def __init__(self, explanation: Explanation, width: int, *, fixes: bool = True) -> None:
        self.explanation, self.history = explanation, explanation.history
        self.width, self.base, self.fixes = width, explanation.base, fixes
        self.pinned = {finding["task"] for finding in explanation.document["findings"]}
        self.drawn: set[tuple[str, ...]] = set()
        self.told: set[int] = set()

    def report(self, numbers: Sequence[int] = ()) -> Iterator[str]:
        """Yield all that `lesson explain` prints after the script's own output."""
        runs, document = self.explanation.runs(numbers), self.explanation.document
        signatures = [(run["status"], *map(folding.signature, run["steps"])) for _, run in runs]
        for entry in folding.fold(signatures, MOST_RUNS):
            yield ""
            if isinstance(entry, Fold):
                left_out = [number for number, _ in runs[entry.start : entry.stop]]
                span = {"first": left_out[0], "last": left_out[-1]}
                if entry.period:
                    line = say(
                        "Runs {first} to {last} take the same steps. See one with --run N.", **span
                    )
                else:
                    line = say("Runs {first} to {last} are left out. See one with --run N.", **span)
                yield from wrap(line, self.width, "⋮ ", style="faint")
                yield from self.findings(left_out)
            else:
                if not numbers and (before := runs[entry][1].get("printed_before", "").strip()):
                    yield from [*self.lines("", phrases.printed(before)), ""]
                yield from self.run(*runs[entry], draw=True)
        end = document["ending"]
        if runs and not numbers and end and end["printed"].strip():
            yield from ["", *self.lines("", phrases.printed(end["printed"]))]
        yield from () if numbers else self.unrun()
        yield ""
        has_failed = bool(document["exit_code"] or (end and end["crash"]))
        for note in notes(self.explanation):
            yield from wrap(note, self.width, style="bad" if has_failed else "")
        if self.told:
            traps = say_n("{n} trap found", "{n} traps found", len(self.told))
            yield paint(
                say_n("{traps} in {n} run.", "{traps} in {n} runs.", len(runs), traps=traps), "warn"
            )
        elif runs and has_failed:
            yield paint(say("None of the known traps explains that."), "warn")
        elif runs:
            yield paint(
                say_n(
                    "None of the known traps in {n} run.",
                    "None of the known traps in {n} runs.",
                    len(runs),
                )
            )

    def picture(self, graph: Graph, tasks: list[Task]) -> list[str]:
        """Return a drawing, unless the same one has been shown."""
        lines = tuple(sketch(graph, tasks, self.width - 2))
        if lines in self.drawn:
            return []
        self.drawn.add(lines)
        return ["", *(f"  {line}" for line in lines)]

    def unrun(self) -> Iterator[str]:
        graphs = self.history.unrun()
        for graph in graphs[:MOST_UNRUN]:
            if picture := self.picture(graph, []):
                heading = say(
                    "Compiled, but never run ({place})", place=where(graph["place"], self.base)
                )
                yield from ["", paint(heading, "strong"), *picture]
        if rest := len(graphs[MOST_UNRUN:]):
            line = say_n(
                "{n} more graph was compiled and never run.",
                "{n} more graphs were compiled and never run.",
                rest,
            )
            yield from ["", paint(f"⋮ {line}", "faint")]

    def run(self, number: int, run: Run, *, draw: bool) -> Iterator[str]:
        place, total = where(run["place"], self.base), len(self.history.top_runs)
        yield paint(
            say("Run {number} of {total} ({place})", number=number, total=total, place=place),
            "strong",
        )
        yield from self.picture(self.history.graph(run), list(tasks_of(run))) if draw else ()
        yield ""
        yield from self.steps(run, "", MOST_STEPS)
        yield from self.findings([number])

    def steps(self, run: Run, indent: str, most: int) -> Iterator[str]:
        steps, beginning = steps_of(run), list(phrases.beginning(self.history, run))
        labels = [say("step {n}", n=steps[-1]["step"] if steps else 1), *dict(beginning)]
        margin = max(map(len, labels)) + 2
        yield from self.lines(
            indent, ((label.ljust(margin - 1), text) for label, text in beginning)
        )
        for entry in folding.fold([folding.signature(step) for step in steps], most):
            if isinstance(entry, Fold):
                gap = steps[entry.start : entry.stop]
                ran = phrases.counted(task["node"] for step in gap for task in step["tasks"])
                line = say(
                    "steps {first} to {last}: {nodes}",
                    first=gap[0]["step"],
                    last=gap[-1]["step"],
                    nodes=ran,
                )
                yield from wrap(f"⋮ {line}", self.width, indent + " " * margin, style="faint")
            else:
                yield from self.step(run, steps[entry], indent, margin, most)
        for line in phrases.ending(self.history.graph(run), run):
            yield from wrap(
                line, self.width, indent + say("end").ljust(margin), indent + " " * margin, "warn"
            )

    def step(self, run: Run, step: Step, indent: str, margin: int, most: int) -> Iterator[str]:
        rows, graph = folding.groups(step, self.pinned), self.history.graph(run)
        inner = indent + " " * margin
        label = say("input") if step is run["input"] else say("step {n}", n=step["step"])
        lead = indent + paint(label.ljust(margin), "strong")
        for tasks in rows[:MOST_ROWS]:
            task = tasks[0]
            if task["node"] == START:
                yield from self.input(task, lead, inner)
            else:
                name = copies(title(task["node"]), len(tasks))
                room = max(self.width - len(inner) - len(name) - 1, 30)
                first, *rest = wrap(f"← {phrases.started_by(graph, tasks)}", room, "", "  ")
                yield f"{lead}{paint(name, 'name')} {first}"
                yield from (f"{inner}{' ' * len(name)} {line}" for line in rest)
            if len(tasks) > 1:
                yield paint(f"{inner}  {say('the first of them:')}", "faint")
            if "payload" in task:
                yield from self.lines(f"{inner}  ", [(say("given"), preview(task["payload"]))])
            yield from self.subgraphs(task, f"{inner}  ", max(most // 2, 6))
            # A subgraph is handed all of its parent's keys, and hands back all of its own.
            is_handover = task["id"] in self.history.subgraph_runs or (
                task["node"] == START and run["parent"]
            )
            yield from self.lines(f"{inner}  ", phrases.details(task, not is_handover))
            lead = inner
        if len(rows) > MOST_ROWS:
            others = phrases.counted(task["node"] for tasks in rows[MOST_ROWS:] for task in tasks)
            yield from wrap(say("and {nodes}", nodes=others), self.width, inner, style="faint")
        yield from self.lines(inner, phrases.changes(graph, step))
        yield from self.lines(inner, phrases.printed(step.get("printed", "")))

    def input(self, task: Task, lead: str, inner: str) -> Iterator[str]:
        given = [phrases.assignment(write["key"], write["value"]) for write in task["wrote"]]
        lines = ["  " * bool(n) + line for lines in given for n, line in enumerate(lines)]
        room = self.width - len(inner)
        if len(lines) == len(given) and len(joined := ", ".join(lines)) <= room:
            lines = [joined or say("nothing")]
        for line in lines[:MOST_ROWS]:
            yield lead + paint(clip(line, room))
            lead = inner
        yield from [inner + "…"] * (len(lines) > MOST_ROWS)

    def subgraphs(self, task: Task, indent: str, most: int) -> Iterator[str]:
        runs = self.history.subgraph_runs.get(task["id"], [])
        for run in runs[:MOST_SUBGRAPH_RUNS]:
            yield from self.steps(run, f"{indent}│ ", most)
        if rest := len(runs[MOST_SUBGRAPH_RUNS:]):
            line = say_n(
                "{n} more run of a subgraph is left out",
                "{n} more runs of a subgraph are left out",
                rest,
            )
            yield paint(f"{indent}│ ⋮ {line}", "faint")

    def lines(self, indent: str, labelled: Iterable[phrases.Line]) -> Iterator[str]:
        """Yield labelled lines. A long one takes two or three, and loses the rest."""
        for name, text in labelled:
            label, style = (f"{name} ", "") if name else ("", "warn")
            room = max(self.width - len(indent) - len(label), 20)
            lines = wrap(clip(text, 3 * room), room)
            for line in lines[:2] + [" ".join(lines[2:])] * (len(lines) > 2):
                yield indent + paint(label, "faint") + paint(clip(line, room), style)
                label = " " * len(label)

    def findings(self, numbers: Sequence[int]) -> Iterator[str]:
        for found in self.explanation.findings(numbers):
            if found["mistake"] not in self.told:
                self.told.add(found["mistake"])
                yield ""
                yield from wrap(
                    f"{found['what']} ({where(found['place'], self.base)})",
                    self.width,
                    "! ",
                    style="warn",
                )
                yield from wrap(found["why"], self.width, "  ")
                if self.fixes:
                    yield from wrap(found["fix"], self.width, f"  {say('Fix:')} ")
                yield from wrap(
                    f"[{found['kind']}] {see_also(found)}", self.width, "  ", style="faint"
                )


def as_block(explanation: Explanation, numbers: list[int]) -> str:
    """Return runs for the text of the course, without the graph, which the text draws itself."""
    timeline = Timeline(explanation, 80)
    runs = [["", *timeline.run(*run, draw=False)] for run in explanation.runs(numbers)]
    return terminal.as_block([line for run in runs for line in run][1:])
