"""Run a script under the tracer, without changing what it does."""

import atexit
import importlib.util
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from . import load, report, script
from .records import Ending, with_printed
from .source import failure
from .values import error_line, preview

TRACED = "langgraph.graph"


class AfterImport:
    """Calls a function once the script has imported LangGraph.

    Importing it for the script would be too early: the script may first set variables that
    LangGraph reads on import.
    """

    def __init__(self, then: Callable[[], None]) -> None:
        self.then = then

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        if name != TRACED:
            return None
        sys.meta_path.remove(self)
        spec: Any = importlib.util.find_spec(name)
        sys.meta_path.insert(0, self)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def exec_module(module: ModuleType) -> None:
                execute(module)
                sys.meta_path.remove(self)
                self.then()

            spec.loader.exec_module = exec_module
        return spec  # type: ignore[no-any-return]


class Session:
    def __init__(self, base: str) -> None:
        self.base, self.process = base, os.getpid()
        self.tracer: Any = None
        self.ending = Ending(printed="", encoding="utf-8", crash=None, untraced="")

    def emit(self, record: dict[str, Any]) -> None:
        if os.getpid() == self.process:  # not from the script's own forks
            report(record)

    def describe(self, value: Any) -> str:
        if not self.base:
            return preview(value)
        # For the lesson's text: the same in every checkout, however long its path.
        return preview(self.relative(value))

    def relative(self, value: Any) -> Any:
        if type(value) is dict:
            return {key: self.relative(item) for key, item in value.items()}
        if type(value) is str and value.startswith(self.base + os.sep):
            return value[len(self.base) + 1 :].replace(os.sep, "/")
        return value

    def start_tracing(self) -> None:
        try:
            tracer = load("tracer").Tracer(self.emit, self.describe)
            tracer.install()
        except Exception as error:
            self.ending["untraced"] = error_line(error)
            return
        self.tracer = tracer
        tracer.printed = self.ending["printed"]
        self.note_printed = tracer.guard(tracer.note_printed)  # type: ignore[method-assign]

    def note_printed(self, text: str) -> None:
        self.ending["printed"] = with_printed(self.ending["printed"], text)

    def listen_to_stdout(self) -> None:
        """Hear each print. sys.stdout stays the same object, on the same file."""
        write = sys.stdout.write

        def heard(text: str, /) -> int:
            written = write(text)
            self.note_printed(text)
            return written

        sys.stdout.write = heard  # type: ignore[method-assign]

    def crashed(self, error: BaseException) -> None:
        self.ending["crash"] = failure(error)

    def end(self) -> None:
        if self.tracer:
            self.tracer.guard(self.tracer.finish)()
            self.ending["printed"] = self.tracer.printed
            self.ending["untraced"] = self.tracer.untraced
        with suppress(AttributeError):
            self.ending["encoding"] = sys.__stdout__.encoding  # type: ignore[union-attr]
        self.emit({"ending": self.ending})


def main(path: str, args: list[str], base: str = "") -> None:
    """Trace a script. With `base`, paths in its values are shown relative to that folder."""
    session = Session(base)
    atexit.register(session.end)
    session.listen_to_stdout()
    if TRACED in sys.modules:
        session.start_tracing()
    else:
        sys.meta_path.insert(0, AfterImport(session.start_tracing))
    script.main(path, args, session.crashed)
