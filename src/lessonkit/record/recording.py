"""What one listener hears: the graphs, runs and prints between its start and its end."""

import sys
import threading
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from lessonkit.record import secrets
from lessonkit.record.document import Edit, Ending, Failure, Graph, Record, Run

PRINTED = 2_000  # characters kept of what is printed in one place
SHORTEST_VARIABLE = 8  # a shorter value is no real key, and may be an ordinary word

in_context: ContextVar[tuple["Recording", ...]] = ContextVar("recordings", default=())


def with_printed(kept: str, text: str) -> str:
    """Add to what was printed. Past the limit it is cut between words, and ends in an ellipsis."""
    if len(kept) + len(text) <= PRINTED and not kept.endswith(" …"):
        return kept + text
    return (
        kept if kept.endswith(" …") else (kept + text[:PRINTED])[:PRINTED].rpartition(" ")[0] + " …"
    )


class Recording:
    """Hands `emit` a record for each graph, for each run as it ends, and for the ending."""

    def __init__(self, emit: Callable[[Record], None], *, hears_all: bool = False) -> None:
        self.hears_all = hears_all  # the whole process, and not only the code inside a block
        self._emit, self.thread = emit, threading.get_ident()
        self.printed = ""  # outside any task, and not yet given a place
        self.unrecorded = ""
        self._graphs: dict[int, Graph] = {}
        self._before: dict[int, str] = {}  # printed before each run that is under way
        self._secrets: set[str] = set()

    def graph(self, graph: Graph) -> None:
        if self._graphs.get(graph["id"]) is not graph:
            self._graphs[graph["id"]] = graph
            self._emit({"graph": graph})

    def run_begins(self, run: Run) -> None:
        self._before[run["id"]], self.printed = self.printed, ""

    def run_ends(self, run: Run, hidden: set[str]) -> None:
        self.keep_secret(hidden)
        before = self._before.pop(run["id"], "")
        self._emit({"run": run | {"printed_before": before} if before else run})

    def edited(self, run: int, edit: Edit, hidden: set[str]) -> None:
        self.keep_secret(hidden)
        self._emit({"edit": (run, edit)})

    def keep_secret(self, hidden: set[str]) -> None:
        variables = {v for v in secrets.secret_variables().values() if len(v) >= SHORTEST_VARIABLE}
        if new := (hidden | variables) - self._secrets:
            self._secrets |= new
            self._emit({"secrets": sorted(new)})

    def ending(self, crash: Failure | None) -> Ending:
        return Ending(printed=self.printed, crash=crash, unrecorded=self.unrecorded)

    def ends(self, crash: Failure | None) -> None:
        self.keep_secret(set())
        self._emit({"ending": self.ending(crash)})


def listen_to_stdout(hear: Callable[[str], None]) -> Callable[[], None]:
    """Hear each print, until the function returned is called. sys.stdout stays the same object."""
    stream: Any = sys.stdout
    if not hasattr(stream, "__dict__"):  # there is none, or it cannot be listened to
        return lambda: None
    write, own = stream.write, vars(stream).get("write")

    def heard(text: str, /) -> Any:
        written = write(text)
        hear(text)
        return written

    def stop() -> None:
        del stream.write
        if own:
            stream.write = own

    stream.write = heard
    return stop
