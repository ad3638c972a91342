"""Check the lesson's scripts against other langgraph releases."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from pathlib import Path

from packaging.version import Version

from lessonkit.check import edition
from lessonkit.check.compare import OUTPUT, CannotImport, check
from lessonkit.check.mismatch import Mismatch
from lessonkit.check.text import Text
from lessonkit.course import shown
from lessonkit.errors import Problem
from lessonkit.run.runner import CORES, Runner, interrupted
from lessonkit.versions.releases import Releases, Uninstallable

VERDICTS = ("same", "warns", "differs", "crashes")  # from best to worst


@dataclass(frozen=True)
class Outcome:
    """How one release fared."""

    version: Version
    scripts: list[Path]
    mismatches: list[Mismatch] = field(default_factory=list)
    companions: dict[str, str] = field(default_factory=dict)  # pinned packages that came with it
    untestable: str = ""  # the reason

    def verdict(self, script: Path | None = None) -> str:
        if self.untestable:
            return "untestable"
        found = [m.verdict for m in self.mismatches if script in (None, m.script)]
        return max(found, key=VERDICTS.index, default="same")


def compare(
    text: Text, specs: Sequence[str], only: Sequence[Path], progress: Callable[[str], None]
) -> list[Outcome]:
    """Return an outcome per release, oldest first. With no SPEC: the pin and the latest."""
    scripts = list(only) or text.scripts
    # A fault of the text would be blamed on every release.
    covered = {quote.script for quote in text.quotes if quote.block.kind == "output"}
    faults = [*text.faults, *edition.examine(text.course, scripts, update=False)[1]]
    for file in [*(fault.file for fault in faults), *(set(scripts) - covered)]:
        raise Problem(f"the text needs mending first ({shown(file)}). Run: lesson check")
    pin = text.course.pins().get("langgraph")
    releases = Releases(text.course.root)
    versions = releases.matching(list(specs) or [*filter(None, [pin]), "latest"])
    progress(f"Checking the lesson on langgraph {', '.join(map(str, versions))}")
    outcomes = []
    with ThreadPoolExecutor(CORES + 1) as pool:  # one more: some wait for the network
        try:
            futures = [pool.submit(_examine, text, releases, v, scripts) for v in versions]
            for done, future in enumerate(as_completed(futures), 1):
                outcomes.append(outcome := future.result())
                progress(f"[{done}/{len(versions)}] {outcome.version}: {outcome.verdict()}")
        except BaseException:
            interrupted.set()
            pool.shutdown(cancel_futures=True)
            interrupted.clear()
            raise
    return sorted(outcomes, key=lambda outcome: outcome.version)


def _examine(text: Text, releases: Releases, version: Version, scripts: list[Path]) -> Outcome:
    try:
        python = releases.interpreter(version)
        with Runner(text.course.root, python, environment=releases.variables) as runner:
            report = check(text, runner, scripts, kinds=OUTPUT, pins_bind=False)
    except Uninstallable as error:
        return Outcome(version, scripts, untestable=f"it cannot be installed: {error}")
    except CannotImport as error:
        return Outcome(version, scripts, untestable=f"it cannot be imported: {error.reason}")
    companions = {name: found for name, found in report.installed.items() if found}
    return Outcome(version, scripts, report.mismatches, companions)
