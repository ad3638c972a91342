"""Run scripts and probes in any interpreter: in isolation, or attached to the terminal.

Importing langgraph takes far longer than an example does. So a Runner imports it once, in a
server (probe/server.py), and forks a child per job. Without fork it starts a process per job.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Protocol, Self

from lessonkit.course import PACKAGE
from lessonkit.errors import Problem
from lessonkit.words import last_line

TIME_LIMIT = 20.0  # seconds a job may take
OUTPUT_LIMIT = 5_000_000  # bytes a job may print
IMPORT_LIMIT = 120.0  # seconds for the server's import, which may have to compile everything
BOOT = str(PACKAGE / "probe" / "boot.py")
CORES = os.cpu_count() or 1

interrupted = threading.Event()  # tells the runners in other threads about Ctrl-C


@dataclass(frozen=True)
class Job:
    """A call of `main(**arguments)` in a module of probe/, or else a command line."""

    probe: str = ""
    arguments: dict[str, Any] = field(default_factory=dict)
    command: Sequence[str] = ()

    @classmethod
    def script(cls, path: Path, args: Sequence[str] = ()) -> "Job":
        return cls("script", {"path": str(path), "args": list(args)})

    def request(self, folder: Path) -> dict[str, Any]:
        return {"probe": self.probe, "arguments": self.arguments, "folder": str(folder)}

    def command_line(self, python: str, folder: Path) -> list[str]:
        """Return the command that does this job in a fresh process."""
        if self.command:
            return list(self.command)
        path = self.arguments.get("path", "")
        start = [python, "-B"] if Path(path).is_relative_to(PACKAGE) else [python]
        if self.probe == "script":
            return [*start, path, *self.arguments["args"]]
        return [*start, BOOT, json.dumps(self.request(folder))]


@dataclass(frozen=True)
class Result:
    exit_code: int
    stdout: str
    stderr: str
    records: list[Any]  # what a probe reported
    stopped: str = ""  # the limit that it hit

    @property
    def failure(self) -> str:
        """Say what went wrong, as the end of a sentence about the job. Empty if nothing did."""
        if self.stopped or not self.exit_code:
            return self.stopped
        if "EOFError: EOF when reading a line" in self.stderr:
            return "waits for input, but a checked script gets none"
        return f"crashed with exit status {self.exit_code}"


def isolated_environment() -> dict[str, str]:
    """Return an environment that uploads no traces, and in which output is the same for all."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.upper().startswith(("LANGSMITH_", "LANGCHAIN_", "UV_RUN_"))
    }
    return kept | {"PYTHONIOENCODING": "utf-8", "PYTHON_COLORS": "0", "COLUMNS": "80"}


class Process(Protocol):
    pid: int

    def poll(self) -> int | None: ...


def kill(process: Process) -> None:
    """Stop a process and all that it started."""
    if process.poll() is None:
        import psutil

        family = []
        with suppress(psutil.Error):
            parent = psutil.Process(process.pid)
            family = [parent, *parent.children(recursive=True)]
        for member in family:
            with suppress(psutil.Error):
                member.kill()
    if sys.platform != "win32":  # its process group holds the children that it has orphaned
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    while process.poll() is None:
        time.sleep(0.001)


def _spawn(command: list[str], folder: Path, **options: Any) -> subprocess.Popen[bytes]:
    with (folder / "stdout").open("wb") as stdout, (folder / "stderr").open("wb") as stderr:
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
            start_new_session=True,
            **options,
        )


def _printed(path: Path) -> str:
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(OUTPUT_LIMIT)


def _records(folder: Path) -> list[Any]:
    with suppress(FileNotFoundError), (folder / "records").open(encoding="utf-8") as file:
        return [json.loads(line) for line in file if line.endswith("\n")]
    return []


class _Server:
    """The parent's end of probe/server.py."""

    def __init__(self, python: str, folder: Path, **options: Any) -> None:
        self.folder, self.python = folder, python
        ours, theirs = socket.socketpair()
        with ours, theirs:
            request = Job("server", {"channel": theirs.fileno()}).command_line(python, folder)
            self.process = _spawn(request, folder, pass_fds=[theirs.fileno()], **options)
            ours.settimeout(IMPORT_LIMIT)
            self.channel = ours.makefile("rw", encoding="utf-8")

    def ask(self, question: str, argument: Any = None) -> Any:
        try:
            print(json.dumps([question, argument]), file=self.channel, flush=True)
            return json.loads(self.channel.readline())
        except (OSError, ValueError):
            last = last_line(_printed(self.folder / "stderr"))
            raise Problem(f"{self.python} stopped answering. {last}".strip()) from None

    def close(self) -> None:
        with suppress(OSError):
            self.channel.close()  # at this the server stops its children, and exits
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(0.1)
        kill(self.process)


@dataclass
class _Forked:
    server: _Server
    pid: int
    exit_code: int | None = None

    def poll(self) -> int | None:
        if self.exit_code is None:
            self.exit_code = self.server.ask("poll", self.pid)
        return self.exit_code


@dataclass
class _Running:
    process: Process
    folder: Path
    deadline: float


class Runner:
    """Runs jobs side by side, each with no stdin, within the limits, and leaving nothing behind."""

    def __init__(
        self,
        cwd: Path,
        python: str | None = None,
        *,
        time_limit: float = TIME_LIMIT,
        fork: bool = True,
        environment: dict[str, str] | None = None,
    ) -> None:
        self.python = python or sys.executable
        self._time_limit = time_limit
        self._options = {"cwd": cwd, "env": environment or isolated_environment()}
        self._scratch = tempfile.TemporaryDirectory(prefix="lesson-", ignore_cleanup_errors=True)
        forks = fork and hasattr(os, "fork") and not os.environ.get("LESSON_NO_FORK")
        # The server imports langgraph while the caller goes on with its own start-up.
        self._server = _Server(self.python, self._folder(), **self._options) if forks else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._server:
            self._server.close()
        self._scratch.cleanup()

    def run(self, jobs: Sequence[Job]) -> list[Result]:
        if self._server and self._server.ask("stale"):  # packages changed under a long watch
            self._server.close()
            self._server = _Server(self.python, self._folder(), **self._options)
        waiting = list(enumerate(jobs))[::-1]
        running: dict[int, _Running] = {}
        results: dict[int, Result] = {}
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
                        results[index] = result
                        del running[index]
        except BaseException:
            for started in running.values():
                if not isinstance(started.process, _Forked):
                    kill(started.process)
            if self._server:  # it may be halfway through a reply: stop it with all its children
                kill(self._server.process)
            raise
        return [results[index] for index in range(len(jobs))]

    def _folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch.name)).resolve()

    def _start(self, job: Job) -> _Running:
        folder = self._folder()
        process: Process
        if self._server and not job.command:
            for stream in ("stdout", "stderr"):  # what the import printed, each child would have
                (folder / stream).write_bytes((self._server.folder / stream).read_bytes())
            process = _Forked(self._server, self._server.ask("start", job.request(folder)))
        else:
            process = _spawn(job.command_line(self.python, folder), folder, **self._options)
        return _Running(process, folder, time.monotonic() + self._time_limit)

    def _finish(self, job: _Running) -> Result | None:
        """Return a job's result if it has ended or has to be stopped."""
        ended = job.process.poll() is not None
        streams = [job.folder / "stdout", job.folder / "stderr"]
        stopped = ""
        if sum(path.stat().st_size for path in streams) > OUTPUT_LIMIT:
            stopped = f"was stopped at the limit of {OUTPUT_LIMIT / 1e6:g} MB of output"
        elif not ended and time.monotonic() > job.deadline:
            stopped = f"timed out: it was stopped at the limit of {self._time_limit:g} seconds"
        elif not ended:
            return None
        kill(job.process)
        stdout, stderr = map(_printed, streams)
        result = Result(job.process.poll() or 0, stdout, stderr, _records(job.folder), stopped)
        shutil.rmtree(job.folder, ignore_errors=True)
        return result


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
        command = job.command_line(python or sys.executable, Path(name))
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
        return process.returncode, _records(Path(name))
