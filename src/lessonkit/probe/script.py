"""Run a file as `python FILE ARGS` would, or import it."""

import builtins
import os
import sys
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from types import ModuleType, TracebackType

PROBE = os.path.dirname(__file__) + os.sep


def main(
    path: str, args: list[str], on_crash: Callable[[BaseException], None] | None = None
) -> None:
    sys.argv = [path, *args]
    try:
        execute(path, "__main__")
    except SystemExit:
        raise
    except BaseException as error:
        hide_probe(error)
        if on_crash:
            on_crash(error)
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(130 if isinstance(error, KeyboardInterrupt) else 1)


def execute(path: str, name: str, pretend_at: str | None = None) -> ModuleType:
    """Run a file as the module `name`. With `pretend_at`, that is the file's `__file__`."""
    path = os.path.abspath(path)
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(
        __file__=pretend_at or path,
        __loader__=SourceFileLoader(name, path),
        __builtins__=builtins,
        __cached__=None,
        __annotations__={},
    )
    if not getattr(sys.flags, "safe_path", False):
        sys.path.insert(0, os.path.dirname(os.path.realpath(pretend_at or path)))
    with open(path, "rb") as file:
        source = file.read()
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module


def hide_probe(error: BaseException) -> None:
    """Take the probe's frames out of a traceback."""
    kept = []
    entry = error.__traceback__
    while entry:
        if not entry.tb_frame.f_code.co_filename.startswith(PROBE):
            kept.append(entry)
        entry = entry.tb_next
    for old in reversed(kept):
        entry = TracebackType(entry, old.tb_frame, old.tb_lasti, old.tb_lineno)
    error.__traceback__ = entry
