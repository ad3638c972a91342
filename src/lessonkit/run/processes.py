"""The three kinds of process that can do a job: a fresh one, a spare one and a forked one."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from lessonkit.errors import Problem
from lessonkit.words import last_line

IMPORT_LIMIT = 120.0  # seconds to import langgraph, which may have to compile everything
BOOT = str(Path(__file__).with_name("boot.py"))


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


def request(function: str, folder: Path, /, **arguments: Any) -> dict[str, Any]:
    return {"function": function, "arguments": arguments, "folder": str(folder)}


def spawn(command: Sequence[str], folder: Path, **options: Any) -> subprocess.Popen[bytes]:
    with (folder / "stdout").open("wb") as stdout, (folder / "stderr").open("wb") as stderr:
        options.setdefault("stdin", subprocess.DEVNULL)
        return subprocess.Popen(
            command, stdout=stdout, stderr=stderr, start_new_session=True, **options
        )


class Spare:
    """A process that imports langgraph ahead of time, and then does one job."""

    def __init__(self, python: Sequence[str], folder: Path, preload: str, **options: Any) -> None:
        self.folder = folder
        command = [*python, BOOT, json.dumps(request("run.server.spare", folder, preload=preload))]
        self.process = spawn(command, folder, stdin=subprocess.PIPE, **options)

    def start(self, job: dict[str, Any]) -> Process:
        assert self.process.stdin
        with suppress(OSError), self.process.stdin as pipe:  # if it has died, its result says why
            pipe.write(json.dumps(job).encode() + b"\n")
        return self.process

    def close(self) -> None:
        kill(self.process)
        with suppress(OSError):
            self.process.communicate()


class Server:
    """A process that imports langgraph once, and forks a child for each job."""

    def __init__(self, python: Sequence[str], folder: Path, preload: str, **options: Any) -> None:
        self.folder, self._python = folder, python[0]
        if sys.platform == "darwin" and not any(
            n.lower().endswith("_proxy") for n in options["env"]
        ):
            # There urllib asks the system for its proxies, in a way that is unsafe after a fork.
            options["env"] = options["env"] | {"no_proxy": "*"}
        ours, theirs = socket.socketpair()
        with ours, theirs:
            job = request("run.server.main", folder, channel=theirs.fileno(), preload=preload)
            command = [*python, BOOT, json.dumps(job)]
            self.process = spawn(command, folder, pass_fds=[theirs.fileno()], **options)
            ours.settimeout(IMPORT_LIMIT)
            self._channel = ours.makefile("rw", encoding="utf-8")

    def ask(self, question: str, argument: Any = None) -> Any:
        try:
            print(json.dumps([question, argument]), file=self._channel, flush=True)
            return json.loads(self._channel.readline())
        except (OSError, ValueError):
            last = last_line((self.folder / "stderr").read_text("utf-8", errors="replace"))
            raise Problem(f"{self._python} stopped answering. {last}".strip()) from None

    def start(self, job: dict[str, Any]) -> Process:
        for stream in ("stdout", "stderr"):  # what the import printed, each child would have
            Path(job["folder"], stream).write_bytes((self.folder / stream).read_bytes())
        return Forked(self, self.ask("start", job))

    def close(self) -> None:
        with suppress(OSError):
            self._channel.close()  # at this the server stops its children, and exits
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(0.1)
        kill(self.process)


@dataclass
class Forked:
    server: Server
    pid: int
    exit_code: int | None = None

    def poll(self) -> int | None:
        if self.exit_code is None:
            self.exit_code = self.server.ask("poll", self.pid)
        return self.exit_code
