"""The document that `lesson explain --json` prints."""

from typing import Any

from lessonkit.course import shown
from lessonkit.explain import Explanation
from lessonkit.views.timeline import verdict


def explanation(result: Explanation, numbers: list[int], stdout: bytes) -> dict[str, Any]:
    trace = result.trace
    chosen = [run for _, run in result.runs(numbers)]
    ids = {run["id"] for run in chosen}
    findings = {finding.identity: finding for finding in reversed(result.findings_in(chosen))}
    encoding = result.ending["encoding"] if result.ending else "utf-8"
    return {
        "exit_code": result.exit_code,
        "stdout": stdout.decode(encoding, errors="replace"),
        "notes": verdict(result),
        "runs": [run for run in trace.runs if trace.top_run(run)["id"] in ids],
        "findings": [
            {
                "kind": finding.kind,
                "node": finding.node,
                "message": f"{finding.what}. {finding.why}",
                "fix": finding.fix,
                "file": shown(finding.place["file"]),
                "line": finding.place["line"],
                "section": finding.section,
                "task": finding.task,
            }
            for finding in reversed(findings.values())
        ],
    }
