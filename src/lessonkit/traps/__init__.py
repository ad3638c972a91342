"""Name the traps that a run fell into. A false alarm costs more than a miss.

A kind is one function, marked @trap, that reads the document and words what it finds.
"""

from lessonkit.record.document import Finding
from lessonkit.record.history import History
from lessonkit.traps import (
    inputs,
    joins,
    loops,
    messages,
    pauses,
    reducers,
    routing,
    subgraphs,
    updates,
    wiring,
)
from lessonkit.traps.rule import RULES, Case
from lessonkit.words import say

__all__ = [
    "RULES",
    "diagnose",
    "inputs",
    "joins",
    "loops",
    "messages",
    "pauses",
    "reducers",
    "routing",
    "subgraphs",
    "updates",
    "wiring",
]


def diagnose(history: History) -> list[Finding]:
    """Return each mistake once for each top-level run that shows it."""
    findings: dict[object, Finding] = {}
    mistakes: dict[object, int] = {}
    for run in history.runs.values():
        case, top = Case(history, run), history.top_run(run)["id"]
        for kind, rule in sorted(RULES.items(), key=lambda item: item[1].is_minor):
            for found in rule.detect(case):
                place = found.place
                identity = (
                    kind,
                    found.node,
                    place["file"],
                    place.get("cell"),
                    place["line"],
                    found.subject,
                )
                if (top, identity) in findings:
                    continue
                findings[top, identity] = Finding(
                    kind=kind,
                    node=found.node,
                    what=found.what,
                    why=found.why,
                    fix=found.fix,
                    message=f"{found.what}. {found.why}",
                    section=say(rule.section) if rule.section else "",
                    file=place["file"],
                    line=place["line"],
                    place=place,
                    fix_place=found.fix_place or place,
                    run=run["id"],
                    task=found.tasks[-1]["id"] if found.tasks else 0,
                    tasks=[task["id"] for task in found.tasks],
                    mistake=mistakes.setdefault(identity, len(mistakes) + 1),
                )
    return list(findings.values())
