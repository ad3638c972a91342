"""The documents that --json prints."""

from typing import TYPE_CHECKING, Any

from lessonkit.course import shown

if TYPE_CHECKING:
    from lessonkit.explain import Explanation


def explanation(result: "Explanation", numbers: list[int], stdout: bytes) -> dict[str, Any]:
    from lessonkit.views.timeline import verdict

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
