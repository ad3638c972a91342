"""Run an exercise's checks on one answer, in a scratch copy of the course. Report only facts."""

import asyncio
import importlib
import inspect
import os
import shutil
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal, NotRequired, TypedDict

from lessonkit.record import places
from lessonkit.record.document import Failure, Record
from lessonkit.run import child, notebook, script

if TYPE_CHECKING:
    from lessonkit.report.seen import Seen

# Of the exercise's folder, an answer gets its data and helpers, and nothing that gives it away.
NOT_COPIED = (".*", "__*", "*.md", "*.toml", "[0-9][0-9]_*", "en", "claims", "drills", "extras")
GIVE_AWAYS = ("exercise.*", "solution.py", "checks.py")


class Outcome(TypedDict):
    """How one check went. `check` is empty for the import of the answer."""

    check: str
    # Who raised: the check by its assert, the answer, a graph's run, or the check by mistake.
    result: Literal["passed", "assert", "answer", "graph", "check"]
    run: int | None  # the run that it is about
    hint: NotRequired[dict[str, str]]
    values: NotRequired[dict[str, str]]
    error: NotRequired[Failure]
    line: NotRequired[int]  # of checks.py


def prepare() -> "Seen":
    """Import and warm up once what every answer would need, before the forks."""
    from langgraph.graph import START, StateGraph

    from lessonkit import explain

    builder = StateGraph(Outcome).add_node("a", lambda state: state).add_edge(START, "a")
    with explain() as seen:
        builder.compile().invoke({"check": "", "result": "passed", "run": None})
    builder.compile().get_graph()
    importlib.import_module("lessonkit.report.assemble")
    return seen


def main(**arguments: Any) -> None:
    examine(Path(child.scratch(), "course"), child.report, **arguments)
    os._exit(0)  # without waiting for any thread that the answer left running


def examine(
    workspace: Path,
    report: Callable[..., None],
    *,
    files: dict[str, str],
    checks: str,
    names: list[str],
    folder: str,
    root: str,
) -> None:
    """`files` holds the answer, and then its helpers, with each byte as a character."""
    from lessonkit import explain

    home = workspace / Path(folder).relative_to(root)
    for source, target, skip in (
        (Path(root, "mini_repo"), workspace / "mini_repo", (".*", "__*")),
        (folder, home, NOT_COPIED + GIVE_AWAYS),
    ):
        target.mkdir(parents=True, exist_ok=True)
        with suppress(OSError):  # whatever state the student's copy is in
            shutil.copytree(
                source,
                target,
                False,
                shutil.ignore_patterns(*skip),
                shutil.copyfile,
                dirs_exist_ok=True,
            )
    for name, content in files.items():
        (home / name).write_bytes(content.encode("latin-1"))
    os.chdir(workspace)
    report({"workspace": str(workspace), "home": str(home)})
    with explain() as seen:
        trial = _Trial(seen.records, report, checks, workspace)
        module = trial.attempt("checks.py", lambda: _import_checks(checks))
        answer = module and trial.attempt(
            "", lambda: _import_answer(home / next(iter(files)), trial)
        )
        for name in names if answer else ():
            trial.attempt(name, lambda name=name: _call(getattr(module, name), answer))  # type: ignore[misc]
    report({"finished": True})


def _import_checks(path: str) -> ModuleType:
    search_path = sys.path.copy()
    try:
        return script.execute(path, "checks", keep_asserts=True)
    finally:
        sys.path[:] = search_path  # its folder holds the solution
        sys.modules.pop("solution", None)


def _import_answer(path: Path, trial: "_Trial") -> ModuleType:
    sys.argv = [str(path)]
    if path.suffix != ".ipynb":
        return script.execute(str(path), "answer")
    module = script.new_module(str(path), "answer")
    # A cell that fails takes nothing away from those that worked, as in Jupyter.
    notebook.execute(
        str(path), vars(module), lambda e: trial.report({"cell_error": places.failure(e)})
    )
    return module


def _call(check: Callable[[ModuleType], Any], answer: ModuleType) -> None:
    if inspect.iscoroutine(result := check(answer)):
        asyncio.run(result)


class _Trial:
    def __init__(
        self, records: list[Record], report: Callable[..., None], checks: str, workspace: Path
    ) -> None:
        self.records, self.report, self.checks, self.workspace = records, report, checks, workspace
        self._sent: set[int] = set()

    def attempt(self, name: str, action: Callable[[], Any]) -> Any:
        """Report how an action went, with the run that it is about. Return its result, or None."""
        self.report({"trying": name})
        start, result = len(self.records), None
        try:
            result = action()
            outcome = Outcome(check=name, result="passed", run=None)
        except BaseException as error:  # sys.exit() too
            outcome = self._failed(name, error, self.records[start:])
        needed = (
            [r for r in self.records if "graph" in r or "secrets" in r]
            if outcome["result"] != "passed"
            else []
        )
        if outcome["run"]:
            # A subgraph's run begins after its parent's, and ends before it.
            runs = [r for r in self.records if "run" in r]
            last = next(n for n, r in enumerate(runs) if r["run"]["id"] == outcome["run"])
            needed += [
                r
                for r in runs[: last + 1]
                if r["run"]["id"] >= outcome["run"] or "thread" in r["run"]
            ]
        self.report(*(r for r in needed if id(r) not in self._sent), {"outcome": outcome})
        self._sent.update(map(id, needed))
        return result

    def _failed(self, name: str, error: BaseException, records: list[Record]) -> Outcome:
        from lessonkit import Hint

        frames = [
            (f.f_code.co_filename, line) for f, line in traceback.walk_tb(error.__traceback__)
        ]
        files = [file for file, _ in frames] + [str(getattr(error, "filename", ""))] * isinstance(
            error, SyntaxError
        )
        own = [
            file for file in files if file == self.checks or file.startswith(str(self.workspace))
        ]
        message = error.args[0] if isinstance(error, AssertionError) and error.args else ""
        if isinstance(message, Hint) and message.seen:
            records = message.seen.records
        runs = [r["run"] for r in records if "run" in r and r["run"]["parent"] is None]
        outcome = Outcome(check=name, result="check", run=runs[-1]["id"] if runs else None)
        outcome["line"] = next((line for file, line in reversed(frames) if file == self.checks), 0)
        if name == "" or (own and own[-1] != self.checks):
            outcome["result"] = "answer"
        elif isinstance(error, AssertionError) and name != "checks.py":
            outcome["result"] = "assert"
            outcome["hint"] = (
                message.parts if isinstance(message, Hint) else {"question": str(message)}
            )
            outcome["values"] = message.values if isinstance(message, Hint) else {}
            return outcome
        elif runs and runs[-1]["status"] in ("failed", "out of steps") and files[-1] != self.checks:
            outcome["result"] = "graph"
        outcome["error"] = places.failure(error)
        return outcome
