"""Run scripts one after another in the user's terminal. A course's examples share one import."""

import gc
import importlib
import os
import subprocess
import sys
from contextlib import suppress
from typing import Any

from lessonkit.run import child, script, server


def main(turns: list[dict[str, Any]], args: list[str]) -> None:
    sys.dont_write_bytecode = True
    with suppress(KeyboardInterrupt):
        for turn in turns:
            sys.stdout.buffer.write(turn["heading"].encode("utf-8", "replace"))
            sys.stdout.flush()
            path = turn["path"]
            if turn["shares_import"] and _imports(path) and not server.hides_a_module(path):
                child.report((_forked if child.can_fork() else _here)(path, args))
            else:
                child.report(subprocess.call([sys.executable, "-B", path, *args]))
    os._exit(0)


def _imports(path: str) -> bool:
    """Import langgraph, unless the script is one that may want to set variables first."""
    with open(path, "rb") as file:
        source = file.read()
    if b"environ" in source.partition(b"langgraph")[0] or b"dotenv" in source:
        return False
    with child.importing(), suppress(Exception):  # the script will meet the same error
        importlib.import_module("langgraph.graph")
    gc.freeze()
    return True


def _forked(path: str, args: list[str]) -> int:
    server.flush(sys.stdout, sys.stderr)  # or the child too would print what the import did
    if pid := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    server.leave_quickly()
    server.do(
        {"function": "run.script.main", "arguments": {"path": path, "args": args}, "folder": ""}
    )
    sys.exit(0)


def _here(path: str, args: list[str]) -> int:
    """Run a script in this process, and then undo what a script commonly changes."""
    folder, search_path, variables, modules = (
        os.getcwd(),
        sys.path.copy(),
        os.environ.copy(),
        set(sys.modules),
    )
    streams = sys.stdout, sys.stderr
    try:
        script.main(path, args)
        return 0
    except SystemExit as stop:
        return script.exit_status(stop)
    finally:
        server.flush(sys.stdout, sys.stderr)
        sys.stdout, sys.stderr = streams
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(variables)
        sys.path[:] = search_path
        for name in set(sys.modules) - modules:
            if os.path.dirname(
                getattr(sys.modules[name], "__file__", None) or ""
            ) == os.path.dirname(path):
                del sys.modules[name]
