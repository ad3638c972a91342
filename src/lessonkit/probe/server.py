"""Import langgraph once, then fork a child per job.

A request is a line of JSON, [question, argument], and gets a line in reply.
"""

import atexit
import gc
import importlib
import io
import json
import os
import signal
import sys
from contextlib import suppress
from typing import Any

from . import load, run

exit_code = 0


def main(channel: int) -> None:
    global exit_code
    atexit.register(leave)  # first in, so it runs after every other exit handler
    gc.disable()
    with suppress(Exception):  # each job will meet the same error, and report it
        importlib.import_module("langgraph.graph")
    gc.freeze()
    gc.enable()
    request = serve(channel)
    if request is None:
        return
    exit_code = 1
    try:
        become_job(request)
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
                    load(argument["probe"])  # once here, instead of once in each child
                flush(sys.stdout, sys.stderr)
                if not (reply := os.fork()):
                    return dict(argument)
                children.add(reply)
            elif (ended := os.waitpid(argument, os.WNOHANG))[0]:
                children.remove(argument)
                reply = os.waitstatus_to_exitcode(ended[1])
            os.write(channel, json.dumps(reply).encode() + b"\n")
    for child in children:  # the parent was killed
        with suppress(OSError):
            os.kill(child, signal.SIGKILL)
            os.killpg(child, signal.SIGKILL)
    return None


def installed_at() -> list[float]:
    folders = [path for path in sys.path if path.endswith("-packages") and os.path.isdir(path)]
    return [os.stat(path).st_mtime for path in folders]


def become_job(request: dict[str, Any]) -> None:
    os.setsid()
    for descriptor, name in ((1, "stdout"), (2, "stderr")):
        with open(os.path.join(request["folder"], name), "ab") as file:
            os.dup2(file.fileno(), descriptor)
    sys.dont_write_bytecode = True
    if request["probe"] == "script" and hides_a_module(path := request["arguments"]["path"]):
        os.execv(sys.executable, [sys.executable, "-B", path, *request["arguments"]["args"]])
    run(request)


def hides_a_module(script: str) -> bool:
    """Would a file beside the script be imported in place of a module that is already loaded?"""
    beside = os.listdir(os.path.dirname(script))
    return any(name.endswith(".py") and name[:-3] in sys.modules for name in beside)


def flush(*files: Any) -> None:
    for file in files:
        with suppress(Exception):  # it may be closed
            file.flush()


def leave() -> None:
    """Finish as Python would, but without taking langgraph's modules apart one by one."""
    flush(*(found for found in gc.get_objects() if issubclass(type(found), io.IOBase)))
    del sys.modules["__main__"]
    gc.collect()  # runs the script's finalisers
    flush(sys.stdout, sys.stderr, sys.__stdout__)
    os._exit(exit_code & 0xFF)
