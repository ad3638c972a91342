"""Run a file as `python FILE ARGS` would, or import it."""

import builtins
import contextlib
import importlib
import os
import sys
from collections.abc import Callable, Iterator
from importlib.machinery import SourceFileLoader
from types import ModuleType, TracebackType

PACKAGE = os.path.dirname(os.path.dirname(__file__))
OURS = tuple(os.path.join(PACKAGE, name, "") for name in ("run", "record"))


def main(path: str, args: list[str]) -> None:
    sys.argv = [path, *args]
    with as_a_program():
        execute(path, "__main__")


@contextlib.contextmanager
def as_a_program(on_crash: Callable[[BaseException], None] | None = None) -> Iterator[None]:
    """End as Python does when an error gets this far."""
    try:
        yield
    except SystemExit:
        raise
    except BaseException as error:
        hide_our_frames(error)
        if on_crash:
            on_crash(error)
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(130 if isinstance(error, KeyboardInterrupt) else 1)


def exit_status(stop: SystemExit) -> int:
    """Do with sys.exit() what Python does, short of ending the process."""
    if stop.code is None or isinstance(stop.code, int):
        return stop.code or 0
    print(stop.code, file=sys.stderr)
    return 1


def import_file(path: str) -> ModuleType:
    """Import a file, as a part of its package if it is in one."""
    folder, parts = os.path.dirname(path), [os.path.splitext(os.path.basename(path))[0]]
    while os.path.isfile(os.path.join(folder, "__init__.py")):
        folder, name = os.path.split(folder)
        parts.insert(0, name)
    sys.path[:0] = [folder, os.getcwd()]
    return importlib.import_module(".".join(parts)) if parts[1:] else execute(path, parts[0])


def new_module(path: str, name: str) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(
        __file__=path,
        __loader__=SourceFileLoader(name, path),
        __builtins__=builtins,
        __cached__=None,
        __annotations__={},
    )
    if not sys.flags.safe_path:
        sys.path.insert(0, os.path.dirname(os.path.realpath(path)))
    return module


def execute(path: str, name: str, *, keep_asserts: bool = False) -> ModuleType:
    """Run a file as the module `name`."""
    module = new_module(path := os.path.abspath(path), name)
    with open(path, "rb") as file:
        code = compile(
            file.read(), path, "exec", dont_inherit=True, optimize=0 if keep_asserts else -1
        )
    exec(code, vars(module))
    return module


def hide_our_frames(error: BaseException) -> None:
    kept: list[TracebackType] = []
    entry = error.__traceback__
    while entry:
        file = entry.tb_frame.f_code.co_filename
        if not file.startswith(OURS) and (kept or file != contextlib.__file__):
            kept.append(entry)
        entry = entry.tb_next
    for old in reversed(kept):
        entry = TracebackType(entry, old.tb_frame, old.tb_lasti, old.tb_lineno)
    error.__traceback__ = entry
