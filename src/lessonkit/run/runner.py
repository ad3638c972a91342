"""Run jobs in any interpreter: in isolation, or attached to the terminal.

Importing langgraph takes far longer than an example does. So a Runner imports it once, in a
server, and forks a child per job. Without fork it starts a process per job, ahead of time if asked.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Self

from lessonkit.course import PACKAGE
from lessonkit.run import child, processes
from lessonkit.run.processes import BOOT, IMPORT_LIMIT, Forked, Process, Server, Spare, kill

TIME_LIMIT = 20.0  # seconds a job may take
OUTPUT_LIMIT = 5_000_000  # bytes a job may print
CORES = os.cpu_count() or 1
SCRIPT = "run.script.main"

interrupted = threading.Event()  # tells the runners in other threads about Ctrl-C


@dataclass(frozen=True)
class Job:
    """A call of one of this package's functions, or else a command line."""

    function: str = ""
    arguments: dict[str, Any] = field(default_factory=dict)
    command: Sequence[str] = ()
    is_ours: bool = False  # it runs none of the user's code, so their time limit is not for it

    @classmethod
    def script(cls, path: Path, args: Sequence[str] = ()) -> "Job":
        return cls(SCRIPT, {"path": str(path), "args": list(args)})

    def request(self, folder: Path) -> dict[str, Any]:
        return processes.request(self.function, folder, **self.arguments)

    def command_line(self, python: Sequence[str], folder: Path) -> list[str]:
        """Return the command that does this job in a fresh process."""
        if self.command:
            return list(self.command)
        path = self.arguments.get("path", "")
        start = [*python, "-B"] if Path(path).is_relative_to(PACKAGE) else python
        if self.function == SCRIPT:
            return [*start, path, *self.arguments["args"]]
        return [*start, BOOT, json.dumps(self.request(folder))]


@dataclass(frozen=True)
class Result:
    exit_code: int
    stdout: str
    stderr: str
    records: list[Any]  # what the job reported
    stopped: str = ""  # the limit that it hit: "time" or "output"
    limit: float = 0  # in seconds or in megabytes


def isolated_environment() -> dict[str, str]:
    """Return an environment that uploads no traces, and in which output is the same for all."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.upper().startswith(("LANGSMITH_", "LANGCHAIN_", "UV_RUN_"))
    }
    same = {"PYTHONIOENCODING": "utf-8", "PYTHON_COLORS": "0", "COLUMNS": "80", "LESSON_LANG": "en"}
    return kept | same


def _printed(path: Path) -> str:
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(OUTPUT_LIMIT)


def reported(folder: Path) -> list[Any]:
    with suppress(FileNotFoundError), (folder / "records").open(encoding="utf-8") as file:
        return [json.loads(line) for line in file if line.endswith("\n")]
    return []


@dataclass
class _Running:
    process: Process
    folder: Path
    deadline: float
    is_importing: bool = False  # that does not count against its time


class Runner:
    """Runs jobs side by side, each with no stdin, within the limits, and leaving nothing behind.

    `preload` is a function to call before any job. Without fork, `spares` processes are kept ready.
    """

    def __init__(
        self,
        cwd: Path,
        python: str | Sequence[str] | None = None,
        *,
        time_limit: float = TIME_LIMIT,
        fork: bool = True,
        environment: dict[str, str] | None = None,
        preload: str = "",
        spares: int = 0,
    ) -> None:
        self.python = [python] if isinstance(python, str) else python or [sys.executable]
        self.time_limit, self._preload, self._kept = time_limit, preload, spares
        self._options: dict[str, Any] = {"cwd": cwd, "env": environment or isolated_environment()}
        self._scratch = tempfile.TemporaryDirectory(prefix="lesson-", ignore_cleanup_errors=True)
        self._server: Server | None = None
        self._spares: list[Spare] = []
        # Either imports langgraph while the caller goes on with its own start-up.
        if fork and child.can_fork():
            self._server = self._new(Server)
        elif preload or spares:
            self._spares.append(self._new(Spare))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for waiting in filter(None, [self._server, *self._spares]):
            waiting.close()
        self._scratch.cleanup()

    def another(self) -> "Runner":
        """Return a runner like this one, on an interpreter of its own."""
        cwd, environment = self._options["cwd"], self._options["env"]
        return Runner(cwd, self.python, time_limit=self.time_limit, environment=environment)

    def _new(self, kind: Any) -> Any:
        return kind(self.python, self._folder(), self._preload, **self._options)

    def _folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch.name)).resolve()

    def get_ready(self) -> None:
        """Use the time until the next jobs to start the spares."""
        while not self._server and len(self._spares) < self._kept:
            self._spares.append(self._new(Spare))

    def run(self, jobs: Sequence[Job]) -> list[Result]:
        results = dict(self.as_they_end(jobs))
        return [results[index] for index in range(len(jobs))]

    def as_they_end(self, jobs: Sequence[Job]) -> Iterator[tuple[int, Result]]:
        if self._server and self._server.ask("stale"):  # packages changed under a long watch
            self._server.close()
            self._server = self._new(Server)
        waiting = list(enumerate(jobs))[::-1]
        running: dict[int, _Running] = {}
        try:
            while waiting or running:
                if interrupted.is_set():
                    raise KeyboardInterrupt
                while waiting and len(running) < CORES:
                    index, job = waiting.pop()
                    running[index] = self._start(job)
                time.sleep(0.002)
                for index, started in list(running.items()):
                    if result := self._finish(started):
                        del running[index]
                        yield index, result
        except BaseException:
            for started in running.values():
                if not isinstance(started.process, Forked):
                    kill(started.process)
            if self._server:  # it may be halfway through a reply: stop it with all its children
                kill(self._server.process)
            raise

    def _start(self, job: Job) -> _Running:
        if (self._spares or self._preload) and not (self._server or job.command):
            spare = self._spares.pop(0) if self._spares else self._new(Spare)
            process = spare.start(job.request(spare.folder))
            return _Running(process, spare.folder, time.monotonic() + IMPORT_LIMIT, True)
        folder = self._folder()
        if self._server and not job.command:
            process = self._server.start(job.request(folder))
        else:
            process = processes.spawn(
                job.command_line(self.python, folder), folder, **self._options
            )
        limit = IMPORT_LIMIT if job.is_ours else self.time_limit
        return _Running(process, folder, time.monotonic() + limit)

    def _finish(self, job: _Running) -> Result | None:
        """Return a job's result if it has ended or has to be stopped."""
        if job.is_importing and (job.folder / "ready").exists():
            job.is_importing, job.deadline = False, time.monotonic() + self.time_limit
        ended = job.process.poll() is not None
        streams = [job.folder / "stdout", job.folder / "stderr"]
        stopped, limit = "", 0.0
        if sum(path.stat().st_size for path in streams) > OUTPUT_LIMIT:
            stopped, limit = "output", OUTPUT_LIMIT / 1e6
        elif not ended and time.monotonic() > job.deadline:
            stopped, limit = "time", self.time_limit
        elif not ended:
            return None
        kill(job.process)
        stdout, stderr = map(_printed, streams)
        records = reported(job.folder)
        shutil.rmtree(job.folder, ignore_errors=True)
        return Result(job.process.poll() or 0, stdout, stderr, records, stopped, limit)


def run_attached(
    job: Job,
    python: str | None = None,
    stdout: IO[bytes] | None = None,
    meanwhile: Callable[[], object] = lambda: None,
) -> tuple[int, list[Any]]:
    """Run a job as the user would: fresh, in their terminal, with no limit.

    Return its exit status and its records. Ctrl-C ends the job and sets `interrupted`.
    """
    with tempfile.TemporaryDirectory(prefix="lesson-") as name:
        command = job.command_line([python or sys.executable], Path(name))
        process = subprocess.Popen(command, stdout=stdout)
        try:
            meanwhile()
            process.wait()
        except KeyboardInterrupt:
            interrupted.set()
            with suppress(subprocess.TimeoutExpired):
                process.wait(2)  # the terminal has sent it the same Ctrl-C
        finally:
            kill(process)
        return process.returncode, reported(Path(name))
