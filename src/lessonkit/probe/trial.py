"""Put an answer to the exercise through its trials. The judging is done in grade/."""

import asyncio
import os
import re
import shutil
import sys
import typing
from pathlib import Path
from typing import Any

from langgraph.graph import StateGraph
from langgraph.graph.state import CompiledStateGraph
from typing_extensions import is_typeddict

from . import internals, report, scratch, values
from .picture import drawing
from .script import execute
from .source import failure
from .tracer import Tracer

STEPS = 30  # far more than an answer needs
BYSTANDERS = {"README.md": 3, "notes.txt": 2, "happy": 1, "old.py.bak": 4, "cache.pyc": 1}
# Folders to run on, as {file: its number of lines}. Every line is the same.
FOLDERS: dict[str, dict[str, int] | None] = {
    "one file": {"only.py": 9},
    "three files": {"alpha.py": 21, "beta.py": 34, "gamma ray.py": 255} | BYSTANDERS,
    "the same again": {"alpha.py": 21, "beta.py": 34, "gamma ray.py": 255} | BYSTANDERS,
    # Two files trade lengths. Neither the total nor the third file can tell.
    "alpha.py kept": {"alpha.py": 21, "beta.py": 255, "gamma ray.py": 34} | BYSTANDERS,
    "beta.py kept": {"alpha.py": 255, "beta.py": 34, "gamma ray.py": 21} | BYSTANDERS,
    "gamma ray.py kept": {"alpha.py": 34, "beta.py": 21, "gamma ray.py": 255} | BYSTANDERS,
    "many files": {f"module_{n:02}.py": 0 if n == 7 else 3 + n for n in range(33)},
    "empty": {},
    "no Python files": BYSTANDERS,
    "missing": None,
}


def text(value: Any) -> str:
    """Return a value's repr, the same in whichever trial's folder it was made."""
    is_opaque = not any("__repr__" in vars(kind) for kind in type(value).__mro__[:-1])
    shown = repr(getattr(value, "__dict__", None) if is_opaque else value)
    return re.sub(r"\btrial_\d+\b", "trial", shown)


def describe(value: Any) -> list[str] | dict[str, str] | str:
    """Describe a value in full, item by item."""
    named = value._asdict() if hasattr(value, "_asdict") else values.fields(value)
    if named is None and values.base(value) is None and hasattr(type(value), "__annotations__"):
        named = getattr(value, "__dict__", None)
    if named is not None:
        return {str(key): text(item) for key, item in named.items()}
    return [text(item) for item in value] if values.base(value) in values.BRACKETS else text(value)


class Trials:
    def __init__(self, workspace: Path) -> None:
        self.workspace = workspace
        self.records: list[dict[str, Any]] = []
        self.threads = 0
        self.tracer = Tracer(self.records.append, describe)
        self.tracer.install()

    def forget_runs(self) -> None:
        self.records[:] = [record for record in self.records if "graph" in record]

    def state_after(self, graph: Any, given: dict[str, Any]) -> dict[str, Any]:
        self.threads += 1
        config = {"recursion_limit": STEPS, "configurable": {"thread_id": str(self.threads)}}

        async def stream() -> list[Any]:
            return [state async for state in graph.astream(given, config, stream_mode="values")]

        try:
            states = list(graph.stream(given, config, stream_mode="values"))
        except TypeError as error:
            if "No synchronous function" not in str(error):
                raise
            self.forget_runs()
            return dict(asyncio.run(stream())[-1])
        return dict(states[-1])

    def run(self, name: str, graph: Any, root: Path) -> dict[str, Any]:
        """Run the graph on a folder, and report the trial."""
        report({"doing": f"running the graph ({name})"})
        files = sorted(path.name for path in root.glob("*.py"))
        state, error = {}, None
        try:
            state = self.state_after(graph, {"root": str(root)})
        except BaseException as raised:  # sys.exit() too
            error = failure(raised)
        if self.tracer.untraced:  # a value's own __repr__ can fail
            raise RuntimeError(f"its values cannot be read ({self.tracer.untraced})")
        runs = [record["run"]["id"] for record in self.records if "run" in record]
        result = {key: describe(state[key]) for key in ("findings", "cards") if key in state}
        trial = {"name": name, "files": files, "run": min(runs, default=None)}
        report(*self.records, {"trial": trial | {"error": error, "result": result}})
        self.records.clear()
        return state

    def folder(self, files: dict[str, int] | None) -> Path:
        root = self.workspace / f"trial_{self.threads}" / "repo"
        if files is not None:
            root.mkdir(parents=True)
            for name, lines in files.items():
                (root / name).write_bytes(b"total = 1\n" * lines)
        return root

    def cards_without_each(self, graph: Any, state: dict[str, Any]) -> None:
        """Run make_card alone: twice on all the findings, then with one taken away at a time."""
        report({"doing": "running make_card"})
        findings = state["findings"]
        is_text, is_dict = isinstance(findings, str), isinstance(findings, dict)
        items = (
            findings.splitlines(True) if is_text else [*(findings.items() if is_dict else findings)]
        )

        def card(kept: list[Any]) -> str:
            some = "".join(kept) if is_text else type(findings)(kept)
            given = state | {"findings": some, "cards": type(state["cards"])()}
            try:
                alone = internals.alone(graph, "make_card", given)
                return text(self.state_after(alone, {"root": state.get("root")})["cards"])
            except Exception as error:
                return type(error).__name__  # it needed that finding

        last = len(items) - 1
        picks = {n for n in (0, 1, 2, last // 2, last - 2, last - 1, last) if 0 <= n <= last}
        whole = [card(items), card(items)]
        without = {text(items[n]): card(items[:n] + items[n + 1 :]) for n in sorted(picks)}
        report({"cards": {"whole": whole, "without": without}})


def build(path: str, workspace: Path) -> Any:
    """Import the answer as if it stood in a copy of the course. Return its graph, or None."""
    report({"doing": "importing the file"})
    copy = workspace / "lesson_03" / "exercise.py"
    copy.parent.mkdir()
    shutil.copyfile(path, copy)
    sys.argv = [path]
    sys.path.append(os.path.dirname(path))  # last, so a classmate's random.py hides nothing
    answer = execute(path, "answer", pretend_at=str(copy))
    if not callable(getattr(answer, "build_graph", None)):
        report({"unusable": "no build_graph"})
        return None
    report({"doing": "calling build_graph()"})
    graph = answer.build_graph()
    if not isinstance(graph, CompiledStateGraph):
        report({"unusable": "builder" if isinstance(graph, StateGraph) else values.preview(graph)})
        return None
    return graph


def schemas(graph: Any) -> dict[str, Any]:
    wiring = internals.wiring_of(graph)
    assert wiring
    scan = wiring.nodes.get("scan_file")
    return {
        "name": wiring.schema.__name__,
        "is_typed_dict": is_typeddict(wiring.schema),
        "keys": wiring.state_keys,
        "overwritten": sorted(wiring.single),
        "scan_is_state": scan is not None and scan.schema is wiring.schema,
        "scan_keys": list(typing.get_type_hints(scan.schema)) if scan else [],
    }


def main(path: str, fixture: str) -> None:
    workspace = Path(scratch(), "course")
    shutil.copytree(fixture, workspace / "mini_repo", copy_function=shutil.copyfile)
    os.chdir(workspace)
    trials = Trials(workspace)
    try:
        if (graph := build(path, workspace)) is not None:
            trials.forget_runs()  # those that the file made by itself
            examine(trials, graph)
    except BaseException as error:
        report({"crash": failure(error)})
    report({"finished": True})
    os._exit(0)  # without waiting for any thread that the answer left running


def examine(trials: Trials, graph: Any) -> None:
    fixture = trials.workspace / "mini_repo"
    report({"schemas": schemas(graph)})
    trials.run("mini_repo", graph, fixture)
    states = {
        name: trials.run(name, graph, trials.folder(files)) for name, files in FOLDERS.items()
    }
    report({"doing": "drawing the graph"})
    try:
        report({"drawing": drawing(graph)})
        report({"bare_drawing": drawing(internals.variant(graph, "collect_files", ends=()))})
    except Exception as error:
        report({"undrawable": failure(error)})
    if "make_card" in graph.nodes:
        trials.run("without defer", internals.variant(graph, "make_card", defer=False), fixture)
        if {"findings", "cards"} <= states["many files"].keys():
            trials.cards_without_each(graph, states["many files"])
