"""A job's side of its exchange with the parent: its request, its folder and its records."""

import gc
import importlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_folder = ""


def run(request: dict[str, Any]) -> None:
    global _folder
    _folder = request["folder"]
    load(request["function"])(**request["arguments"])


def load(function: str) -> Any:
    """Return a function of this package, such as "run.script.main"."""
    module, _, name = function.rpartition(".")
    return getattr(importlib.import_module(f"lessonkit.{module}"), name)


@contextmanager
def importing() -> Iterator[None]:
    """Hold off the garbage collector, which would search a large import many times in vain."""
    was_on, was_frozen = gc.isenabled(), gc.get_freeze_count()
    gc.disable()
    try:
        yield
    finally:
        if not was_frozen:  # this moves all to the oldest generation, unsearched
            gc.freeze()
            gc.unfreeze()
        if was_on:
            gc.enable()


def can_fork() -> bool:
    return hasattr(os, "fork") and not os.environ.get("LESSON_NO_FORK")


def scratch() -> str:
    """Return the running job's own folder, which is deleted after it."""
    return _folder


def report(*records: Any) -> None:
    """Hand the parent records. They get there even if the script later kills the process."""
    with open(os.path.join(_folder, "records"), "a", encoding="utf-8") as file:
        file.writelines(json.dumps(one, check_circular=False) + "\n" for one in records)
