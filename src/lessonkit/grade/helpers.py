"""What an exercise's checks may import from lessonkit, beside explain()."""

import itertools
from collections.abc import Mapping
from pathlib import Path
from typing import Any


class Hint:
    """An assertion's message that says more than a string can.

    `question` is the hint, and `happened` says what was wrong. Either may hold {names}, which are
    filled in from the other keywords after translation, and {path}, the steps of the run. `on`
    names the input that was tried, `see` a heading of the lesson, and `node` the node whose line
    to show. `seen` is the explain() block with that run, if it is not the check's last.
    """

    def __init__(
        self,
        question: str,
        happened: str = "",
        /,
        *,
        on: str = "",
        see: str = "",
        node: str = "",
        seen: Any = None,
        **values: object,
    ) -> None:
        self.seen = seen
        self.parts = {
            "question": question,
            "happened": happened,
            "on": on,
            "see": see,
            "node": node,
        }
        self.values = {name: str(value)[:1000] for name, value in values.items()}

    def __str__(self) -> str:
        return "{happened} {question}".format(**self.parts).strip()


def make_folder(files: Mapping[str, str]) -> str:
    """Write files, given as {name: text}, into a new folder. Return its path.

    Checks run in a scratch copy of the course, so nothing needs to be cleaned up.
    """
    folder = next(path for n in itertools.count(1) if not (path := Path(f"folder_{n}")).exists())
    folder.mkdir()
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return str(folder)
