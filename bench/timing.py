"""Time whole processes, taking turns, so that a busy machine slows every side alike."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PYTHON = sys.executable
LESSON = str(Path(PYTHON).with_name("lesson"))
WORKLOADS = {
    "5,000 steps": (ROOT / "bench/workloads/long_loop.py", "5000"),
    "1,000 Sends": (ROOT / "bench/workloads/wide_fan_out.py", "1000"),
}
Command = Sequence[str | Path]
# Users' interpreters keep their bytecode and buffer their output.
VARIABLES = {
    name: value
    for name, value in os.environ.items()
    if name not in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
} | {"LESSON_LANG": "en"}


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float = 0  # the peak of the largest process
    lines: int = 0


def once(command: Command, cwd: Path, statuses: Sequence[int] = (0,), **variables: str) -> Cost:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=cwd, stdout=output, stderr=output, env=VARIABLES | variables
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        printed = output.read().decode(errors="replace")
    if process.returncode not in statuses:
        sys.exit(f"{command} ended with {process.returncode}:\n{printed}")
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return Cost(seconds, usage.ru_maxrss / unit, printed.count("\n"))


def side(*command: str | Path, cwd: Path = ROOT, ok: int = 0, **env: Any) -> Callable[[], Cost]:
    return partial(once, command, cwd, (0, ok), **env)


floor = side(PYTHON, "-c", "import langgraph.graph")


def in_turns(rounds: int, *sides: Callable[[], Cost], warm_up: bool = True) -> list[Cost]:
    """Return each side's median run."""
    for side in sides if warm_up else ():
        side()
    runs = [[side() for side in sides] for _ in range(rounds)]
    medians = []
    for costs in zip(*runs, strict=True):
        middle = statistics.median_low(cost.seconds for cost in costs)
        medians.append(next(cost for cost in costs if cost.seconds == middle))
    return medians


@contextmanager
def watching(
    command: Command, cwd: Path, saved: Path, **variables: str
) -> Iterator[Callable[[], Cost]]:
    """Start a --watch command. Yield a function that saves a file and times the verdict."""
    pipe, merged = subprocess.PIPE, subprocess.STDOUT
    process = subprocess.Popen(
        command, cwd=cwd, stdout=pipe, stderr=merged, env=VARIABLES | variables
    )

    def await_verdict() -> None:
        if not any(b"Watching" in line for line in process.stdout or ()):
            sys.exit(f"{command} stopped watching")

    def save() -> Cost:
        time.sleep(1.5)  # nobody saves again at once, and a process may be warming up
        start = time.perf_counter()
        saved.write_bytes(saved.read_bytes() + b"# saved\n")
        await_verdict()
        return Cost(time.perf_counter() - start)

    with process:
        try:
            await_verdict()
            yield save
        finally:
            process.terminate()
