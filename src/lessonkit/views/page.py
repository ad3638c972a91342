"""One self-contained HTML page that steps through a script's runs."""

import json
from pathlib import Path
from typing import Any

from lessonkit.course import shown
from lessonkit.explain import Explanation
from lessonkit.probe.records import START, Cause, Run, Task
from lessonkit.trace import steps_of, where
from lessonkit.views import folding, timeline

ASSETS = Path(__file__).with_name("assets")


def render(explanation: Explanation, numbers: list[int]) -> str:
    """Fill the template. The script's text goes in as JSON, and page.js shows it only as text."""
    data = json.dumps(_document(explanation, numbers)).replace("<", "\\u003c")
    page = (ASSETS / "page.html").read_text(encoding="utf-8")
    for name in ("page.css", "page.js"):
        page = page.replace(f"/* {name} */", (ASSETS / name).read_text(encoding="utf-8"))
    return page.replace('"DATA"', data)


def _document(explanation: Explanation, numbers: list[int]) -> dict[str, Any]:
    trace, titles = explanation.trace, {}

    def add(run: Run, title: str) -> None:
        titles[run["id"]] = title
        for step in run["steps"]:
            for task in step["tasks"]:
                for child in trace.subgraph_runs.get(task["id"], []):
                    add(child, f"{title.partition(' (')[0]} › {task['node']}, step {step['step']}")

    chosen = explanation.runs(numbers)
    for number, run in chosen:
        add(run, f"Run {number} ({where(run['place'])})")
    runs = {run["id"]: run for run in trace.runs}
    following = [run["printed_before"] for run in trace.top_runs[1:]]
    following.append(explanation.ending["printed"] if explanation.ending else "")
    printed_after = {run["id"]: following[number - 1] for number, run in chosen}
    return {
        "script": shown(explanation.script),
        "notes": timeline.verdict(explanation),
        "runs": [
            _run(explanation, runs[key]) | {"title": title, "after": printed_after.get(key, "")}
            for key, title in titles.items()
        ],
        "findings": [
            {
                "kind": found.kind,
                "what": found.what,
                "why": found.why,
                "fix": found.fix,
                "where": where(found.place),
                "section": found.section,
                "task": _waiting_id(trace.run[found.task], found.node)
                if found.kind == "join-never-runs"
                else found.task,
                "run": trace.run[found.task]["id"],
            }
            for found in explanation.findings_in([run for _, run in chosen])
        ],
    }


def _run(explanation: Explanation, run: Run) -> dict[str, Any]:
    trace, pinned = explanation.trace, {finding.task for finding in explanation.findings}
    steps = [(step, folding.groups(step, pinned)) for step in steps_of(run)]
    # A folded row goes by the id of its first task.
    row_of = {task["id"]: row[0]["id"] for _, rows in steps for row in rows for task in row}

    def arrows(causes: list[Cause]) -> list[tuple[int | None, str]]:
        return list({row_of.get(cause["task"]): cause["how"] for cause in causes}.items())

    def row(tasks: list[Task]) -> dict[str, Any]:
        first = tasks[0]
        return {
            "id": first["id"],
            "name": folding.name(tasks),
            "copies": len(tasks),
            "status": first["status"],
            "by": "" if first["node"] == START else folding.started_by(trace.graph(run), tasks),
            "from": arrows([cause for task in tasks for cause in task["causes"]]),
            "details": list(timeline.details(first)),
            "subgraphs": [child["id"] for child in trace.subgraph_runs.get(first["id"], [])],
        }

    columns = [
        {
            "label": "input" if step is run["input"] else f"step {step['step']:,}",
            "state": step["state"],
            "printed": step["printed"],
            "rows": [row(tasks) for tasks in rows],
        }
        for step, rows in steps
    ]
    if waiting := [
        {
            "id": _waiting_id(run, join["target"]),
            "name": join["target"],
            "status": "not started",
            "by": line,
            "from": arrows(join["arrived"]),
            "details": [],
            "subgraphs": [],
        }
        for join, line in zip(run["unfilled"], timeline.waiting(run), strict=True)
    ]:
        columns.append({"label": "the end", "state": {}, "rows": waiting})
    return {
        "id": run["id"],
        "before": run["printed_before"],
        "ending": timeline.ending(run),
        "state": run["state"],
        "steps": columns,
    }


def _waiting_id(run: Run, node: str) -> str:
    """Return the id of the card of a node that never started, and so has no task."""
    return f"{run['id']}-{node}"
