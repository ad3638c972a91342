"""What happened in a traced script: its runs, its findings and how it ended."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lessonkit.errors import Problem
from lessonkit.probe.records import Ending, Run
from lessonkit.trace import Trace
from lessonkit.traps import diagnose
from lessonkit.traps.finding import Finding


@dataclass
class Explanation:
    script: Path
    exit_code: int
    trace: Trace
    findings: list[Finding]
    ending: Ending | None  # None if the process died before it could say

    @classmethod
    def of(cls, script: Path, exit_code: int, records: list[Any]) -> "Explanation":
        ending = next((record["ending"] for record in records if "ending" in record), None)
        if ending and ending["untraced"]:
            raise Problem(
                f"the script ran, but could not be traced ({ending['untraced']}). "
                "The tracer is made for langgraph 1.0 and later."
            )
        trace = Trace(records)
        return cls(script, exit_code, trace, diagnose(trace), ending)

    def runs(self, numbers: list[int]) -> list[tuple[int, Run]]:
        """Return the top-level runs with these numbers (default: all), counting from 1."""
        runs = dict(enumerate(self.trace.top_runs, 1))
        for number in set(numbers) - set(runs):
            raise Problem(f"there is no run {number}: the script made {len(runs)}.")
        return [(number, runs[number]) for number in numbers or runs]

    def findings_in(self, runs: list[Run]) -> list[Finding]:
        ids, trace = {run["id"] for run in runs}, self.trace
        return [f for f in self.findings if trace.top_run(trace.run[f.task])["id"] in ids]
