"""One self-contained HTML page that steps through a document's runs."""

import html
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lessonkit.record.document import Graph, Run
from lessonkit.record.history import tasks_of
from lessonkit.report import phrases, timeline
from lessonkit.report.assemble import Explanation, where
from lessonkit.report.layout import layout
from lessonkit.words import language, later, say

ASSETS = Path(__file__).with_name("assets")
SCRIPTS = ("dom", "data", "model", "place", "values", "graph", "columns", "task", "panels", "main")
WORDS = {
    "run": later("Run {n}"),
    "runs": later("Runs"),
    "unrun": later("Compiled, but never run ({place})"),
    "noTraps": later("None of the known traps in this run."),
    "fix": later("Fix:"),
    "show": later("Show it"),
    "input": later("input"),
    "end": later("end"),
    "step": later("step {n}"),
    "stepNumber": later("Go to a step by its number"),
    "previous": later("Previous step"),
    "next": later("Next step"),
    "graph": later("The graph"),
    "steps": later("The steps"),
    "keys": later("← and → move from step to step. Choose a node to see what it did."),
    "tooLarge": later("The graph is too large to draw here. The steps below show all that ran."),
    "legendEdge": later("always"),
    "legendChosen": later("if chosen"),
    "legendList": later("list edge"),
    "legendDeferred": later("to a deferred node"),
    "waitsFor": later("{node} waits for {nodes}."),
    "waitsDeferred": later("{node} is deferred, and waits while there is other work: {nodes}."),
    "neverRan": later("This node did not run in this run."),
    "startedBy": later("Started by"),
    "checkpoint": later("the checkpoint"),
    "copy": later("Copy"),
    "of": later("of {n}"),
    "saw": later("What it saw"),
    "given": later("What its Send carried"),
    "wrote": later("What it wrote"),
    "nothing": later("nothing"),
    "dropped": later("Dropped: the schema has no such key"),
    "went": later("Where it went"),
    "router": later("router"),
    "printed": later("Printed"),
    "printedBefore": later("Printed before this run"),
    "printedBetween": later("Printed after this step"),
    "printedAfter": later("Printed after the last run"),
    "again": later("starts again from its first line"),
    "retried": later("try {n} raised {error}, so it was run again"),
    "raised": later("raised {error}"),
    "asked": later("It asked"),
    "answered": later("The answer came in run {n}"),
    "goesOn": later("Goes on in run {n}"),
    "subgraph": later("Step into subgraph run {n}"),
    "back": later("Back to {place}"),
    "code": later("Its code"),
    "noCode": later("There is no code to show: it is a subgraph or a library's, or has no file."),
    "state": later("The state after this step"),
    "stateAtEnd": later("The state at the end"),
    "new": later("new"),
    "changed": later("changed"),
    "unchanged": later("written, but unchanged"),
    "was": later("before"),
    "items": later("items: {n}"),
    "more": later("Show {n} more"),
    "notKept": later("{n} more were not recorded"),
    "cut": later("Only both ends were recorded. Characters in all: {n}"),
    "error": later("error"),
    "done": later("finished"),
    "failed": later("failed"),
    "interrupted": later("paused at an interrupt"),
}


def render(explanation: Explanation, numbers: Sequence[int] = ()) -> str:
    """Fill the template. The script's text goes in as JSON, and is only ever shown as text."""
    # The files are modules, so that a linter can read each alone. In the page they are one.
    code = "".join((ASSETS / f"{name}.js").read_text(encoding="utf-8") for name in SCRIPTS)
    parts = {
        "LANGUAGE": language(),
        "STYLE": "".join(
            (ASSETS / name).read_text("utf-8") for name in ("palette.css", "page.css")
        ),
        "SCRIPT": re.sub(r"(?m)^import [^;]*;\n|^export ", "", code),
        "DATA": json.dumps(_data(explanation, numbers), separators=(",", ":")).replace(
            "<", "\\u003c"
        ),
    }
    template = (ASSETS / "page.html").read_text(encoding="utf-8")
    return re.sub(r"\$([A-Z]+)", lambda found: parts[found[1]], template)


def in_notebook(explanation: Explanation, text: str) -> str:
    """Put the page in a frame of its own. An untrusted notebook drops that, and shows the text."""
    style = "width:100%;height:760px;border:1px solid #8884;border-radius:8px;resize:vertical"
    return (
        "<div><style>iframe.lesson-run + pre { display: none }</style>"
        f'<iframe class="lesson-run" title="explain()" sandbox="allow-scripts" style="{style}" '
        f'srcdoc="{html.escape(render(explanation))}"></iframe><pre>{html.escape(text)}</pre></div>'
    )


def _data(explanation: Explanation, numbers: Sequence[int]) -> dict[str, Any]:
    """Return the document, with its layouts and the sentences that need the catalogue."""
    document, history = explanation.only(numbers), explanation.history
    unrun = [] if numbers else history.unrun()[: timeline.MOST_UNRUN]
    runs: dict[int, list[Run]] = {graph["id"]: [] for graph in unrun}
    for run in document["runs"]:
        runs.setdefault(run["graph"], []).append(run)
    graphs: list[Graph] = [history.graphs[number] for number in runs]
    return {
        "document": document | {"graphs": graphs},
        "layouts": {
            g["id"]: layout(g, (t for run in runs[g["id"]] for t in tasks_of(run))) for g in graphs
        },
        "unrun": {graph["id"]: where(graph["place"]) for graph in unrun},
        "notes": timeline.notes(explanation),
        "runs": {
            run["id"]: {
                "number": history.numbers.get(run["id"]),
                "where": where(run["place"]),
                "outcome": say(phrases.ENDINGS[run["status"]]),
                "beginning": list(phrases.beginning(history, run)),
                "ending": list(phrases.ending(history.graph(run), run)),
            }
            for run in document["runs"]
        },
        "lastRun": history.top_runs[-1]["id"] if history.top_runs else None,
        "findings": [
            {"where": where(f["place"]), "see": timeline.see_also(f)} for f in document["findings"]
        ],
        "words": {key: say(text) for key, text in (WORDS | phrases.STATUSES).items()},
        "causes": {how: say(text) for how, text in phrases.CAUSES.items()},
    }
