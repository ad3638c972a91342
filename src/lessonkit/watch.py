"""The one watch loop."""

from collections.abc import Callable, Iterable
from pathlib import Path

from lessonkit.errors import Problem
from lessonkit.terminal import complain, paint, show
from lessonkit.words import listed, say

QUIET = 5  # milliseconds with no change that end a save


def on_each_save(
    action: Callable[[set[Path]], object],
    folders: Iterable[Path],
    matters: Callable[[Path], bool],
    *,
    until: Callable[[], bool] = lambda: False,
    meanwhile: Callable[[], None] = lambda: None,
) -> None:
    """Call `action` at once with an empty set, then with the files that each save changed.

    Folders are watched, not files, because many editors save by replacing the file.
    """
    import watchfiles

    changes = watchfiles.watch(
        *set(folders),
        watch_filter=lambda _, path: not Path(path).name.startswith(".") and matters(Path(path)),
        recursive=False,
        step=QUIET,
        rust_timeout=10,
        yield_on_timeout=True,
    )
    next(changes)  # the watcher is now running, so a save during the first round is not lost
    saved: set[Path] = set()
    while True:
        try:
            action(saved)
            if until():
                return
        except (Problem, OSError) as problem:  # a file may be half saved: wait for the next save
            complain(problem)
        show([paint(say("Watching for saves. Ctrl-C stops."), "faint")], aside=True)
        meanwhile()
        if not (saved := {Path(path) for _, path in next(filter(None, changes), set())}):
            raise KeyboardInterrupt
        names = listed(sorted({path.name for path in saved}))
        show(["", paint(f"── {say('{files} changed', files=names)} ──", "strong")], aside=True)
