"""The one watch loop."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import watchfiles


def saves(folders: Iterable[Path], matters: Callable[[Path], bool]) -> Iterator[set[Path]]:
    """Yield an empty set at once, then the files that each save changed, until Ctrl-C.

    Folders are watched, not files, because many editors save by replacing the file.
    """
    changes = watchfiles.watch(
        *set(folders),
        watch_filter=lambda _, path: matters(Path(path)),
        recursive=False,
        step=10,  # milliseconds of quiet that end a save
        rust_timeout=10,
        yield_on_timeout=True,
    )
    next(changes)  # the watcher is now running, so a save during the first round is not lost
    yield set()
    for batch in changes:
        if batch:
            yield {Path(path) for _, path in batch}
