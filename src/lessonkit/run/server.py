"""Import langgraph before any job comes: to fork a child for each, or to do just one.

A request to the server is a line of JSON, [question, argument], and gets a line in reply.
"""

import atexit
import gc
import importlib
import io
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any

from lessonkit.run import child

exit_code = 0


def main(channel: int, preload: str) -> None:
    _prepare(preload)
    if request := serve(channel):
        os.setsid()
        for descriptor, name in ((1, "stdout"), (2, "stderr")):
            with open(os.path.join(request["folder"], name), "ab") as file:
                os.dup2(file.fileno(), descriptor)
        do(request)


def spare(preload: str) -> None:
    _prepare(preload)
    open(os.path.join(child.scratch(), "ready"), "w").close()
    if line := sys.stdin.readline():
        do(json.loads(line))


def _prepare(preload: str) -> None:
    leave_quickly()
    with child.importing(), suppress(Exception):  # each job will meet the same error, and report it
        importlib.import_module("langgraph.graph")
        if preload:
            child.load(preload)()
    gc.freeze()


def do(request: dict[str, Any]) -> None:
    global exit_code
    sys.dont_write_bytecode = True
    arguments, exit_code = request["arguments"], 1
    try:
        if request["function"] == "run.script.main" and hides_a_module(arguments["path"]):
            sys.exit(subprocess.call([sys.executable, "-B", arguments["path"], *arguments["args"]]))
        child.run(request)
        exit_code = 0
    except SystemExit as stop:
        exit_code = stop.code if isinstance(stop.code, int) else int(stop.code is not None)
        raise


def serve(channel: int) -> dict[str, Any] | None:
    """Answer until the parent hangs up. In a forked child, return that child's request."""
    packages = installed_at()
    children: set[int] = set()
    with suppress(ConnectionError), open(channel, encoding="utf-8") as lines:
        for question, argument in map(json.loads, lines):
            reply: Any = None
            if question == "stale":
                reply = installed_at() != packages
            elif question == "start":
                with suppress(Exception):
                    child.load(argument["function"])  # once here, instead of once in each child
                flush(sys.stdout, sys.stderr)
                if not (reply := os.fork()):
                    return dict(argument)
                children.add(reply)
            elif (ended := os.waitpid(argument, os.WNOHANG))[0]:
                children.remove(argument)
                reply = os.waitstatus_to_exitcode(ended[1])
            os.write(channel, json.dumps(reply).encode() + b"\n")
    for pid in children:  # the parent was killed
        with suppress(OSError):
            os.kill(pid, signal.SIGKILL)
            os.killpg(pid, signal.SIGKILL)
    return None


def installed_at() -> list[float]:
    folders = [path for path in sys.path if path.endswith("-packages") and os.path.isdir(path)]
    return [os.stat(path).st_mtime for path in folders]


def hides_a_module(script: str) -> bool:
    """Would a file beside the script be imported in place of a module that is already loaded?"""
    beside = os.listdir(os.path.dirname(script))
    return any(name.endswith(".py") and name[:-3] in sys.modules for name in beside)


def flush(*files: Any) -> None:
    for file in files:
        with suppress(Exception):  # it may be closed
            file.flush()


def leave_quickly() -> None:
    atexit.register(_leave)  # first in, so it runs after the script's own exit handlers


def _leave() -> None:
    """Finish as Python would, but without taking langgraph's modules apart one by one."""
    flush(*(found for found in gc.get_objects() if issubclass(type(found), io.IOBase)))
    del sys.modules["__main__"]
    gc.collect()  # runs the script's finalisers
    flush(sys.stdout, sys.stderr, sys.__stdout__)
    os._exit(exit_code & 0xFF)
