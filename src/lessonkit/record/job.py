"""Run a script under the recorder, without changing what it does."""

import atexit
import importlib
import importlib.util
import os
import runpy
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from lessonkit.record import places
from lessonkit.record.document import Failure, Record
from lessonkit.record.recording import Recording, listen_to_stdout, with_printed
from lessonkit.run import child, script

WATCHED = "langgraph.graph"


class AfterImport:
    """Calls a function once the script has imported LangGraph.

    Importing it for the script would be too early: the script may first set variables that
    LangGraph reads on import.
    """

    def __init__(self, then: Callable[[], None]) -> None:
        self.then = then

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        if name != WATCHED:
            return None
        sys.meta_path.remove(self)
        spec: Any = importlib.util.find_spec(name)
        sys.meta_path.insert(0, self)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def exec_module(module: ModuleType) -> None:
                with child.importing():
                    execute(module)
                sys.meta_path.remove(self)
                self.then()

            spec.loader.exec_module = exec_module
        return spec  # type: ignore[no-any-return]


class WholeProcess:
    """Records from before the script's first line until the interpreter exits."""

    def __init__(self) -> None:
        self.process = os.getpid()
        self.recording = Recording(self.emit, hears_all=True)
        self.recorder: Any = None
        self.crash: Failure | None = None
        self.stop_listening = listen_to_stdout(self.printed)  # until the recorder takes over
        atexit.register(self.end)
        if WATCHED in sys.modules:
            self.start()
        else:
            sys.meta_path.insert(0, AfterImport(self.start))

    def emit(self, record: Record) -> None:
        if os.getpid() == self.process:  # not from the script's own forks
            child.report(record)

    def printed(self, text: str) -> None:
        self.recording.printed = with_printed(self.recording.printed, text)

    def start(self) -> None:
        self.stop_listening()
        try:
            recorder = importlib.import_module("lessonkit.record.recorder")
            recorder.start(self.recording)
            self.recorder = recorder
        except Exception as error:
            self.recording.unrecorded = "{type}: {message}".format(**places.failure(error))

    def crashed(self, error: BaseException) -> None:
        self.crash = places.failure(error)

    def end(self) -> None:
        child.report({"encoding": getattr(sys.__stdout__, "encoding", "utf-8")})
        if self.recorder:
            self.recorder.stop(self.recording, self.crash)
        else:
            self.recording.ends(self.crash)


def main(
    args: list[str], path: str = "", module: str = "", name: str = "", given: Any = ()
) -> None:
    """Run a script, a notebook or a module; or, with `name`, one graph of a file on `given`."""
    recording = WholeProcess()
    sys.argv = [path or "-m", *args]
    with script.as_a_program(recording.crashed):
        if module:
            sys.path.insert(0, os.getcwd())
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        elif name:
            _run_graph(os.path.abspath(path), name, given)
        elif path.lower().endswith(".ipynb"):
            from lessonkit.run import notebook

            os.chdir(os.path.dirname(path := os.path.abspath(path)))  # as a kernel does
            notebook.execute(path, vars(script.new_module(path, "__main__")))
        else:
            script.execute(path, "__main__")


def _run_graph(path: str, name: str, given: Any) -> None:
    import asyncio
    import inspect

    graph: Any = getattr(script.import_file(path), name, None)
    if callable(graph) and not hasattr(graph, "invoke"):
        parameters = inspect.signature(graph).parameters.values()
        needed = [
            p.name
            for p in parameters
            if p.default is p.empty and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
        ]
        graph = graph(*[{}] * len(needed)) if needed in ([], ["config"]) else None
        graph = asyncio.run(graph) if inspect.iscoroutine(graph) else graph
    graph = graph.compile() if hasattr(graph, "add_node") else graph
    if not hasattr(graph, "checkpointer"):
        child.report({"no_graph": name})
        return
    from lessonkit.record import internals

    config = {"configurable": {"thread_id": "explain"}} if graph.checkpointer else None
    for value in given:
        asyncio.run(graph.ainvoke(value, config)) if internals.needs_async(graph) else graph.invoke(
            value, config
        )
