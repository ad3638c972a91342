"""Time every command beside its peer or floor, and print a Markdown table.

    uv run --group bench python bench/run.py [SECTION...]

Runs on Linux and macOS. `versions` needs the package index, `page` Chromium, `site` both and npm.
"""

import os
import platform
import shutil
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from browser import page, site
from rows import IMPORT, Row
from timing import LESSON, PYTHON, ROOT, WORKLOADS, Cost, floor, in_turns, once, side, watching

EXAMPLES = sorted((ROOT / "lesson_03/en").glob("0[1-5]_*.py"))
RELEASES = ["1.1.10", "1.2.16", "1.2.25", "1.3.1", "1.3.6"]
ROUNDS = 7
FORKS: dict[str, dict[str, str]] = {"": {}, ", without fork": {"LESSON_NO_FORK": "1"}}


def one_by_one(sides: list[Callable[[], Cost]]) -> Callable[[], Cost]:
    return lambda: Cost(sum(run().seconds for run in sides))


def course_copy(folder: Path) -> Path:
    once([LESSON, "init", folder], ROOT)
    return folder


def first(scratch: Path) -> Iterator[Row]:
    """What a newcomer meets first."""
    usage, run, no_fork, imported = in_turns(
        ROUNDS,
        side(LESSON, "--help"),
        side(LESSON, "run"),
        side(LESSON, "run", LESSON_NO_FORK="1"),
        floor,
    )
    yield Row("`lesson --help`", usage.seconds, IMPORT, imported.seconds, 0.25)
    yield Row("`lesson run`", run.seconds, IMPORT, imported.seconds, 1.5)
    yield Row("`lesson run`, without fork", no_fork.seconds, IMPORT, imported.seconds, 1.5)
    tests, snapshots, imported = in_turns(
        3,
        side(PYTHON, "-m", "pytest"),
        side(PYTHON, "-m", "pytest", "tests/test_examples.py"),
        floor,
    )
    yield Row("`pytest`", tests.seconds, IMPORT, imported.seconds, 60)
    yield Row("`pytest tests/test_examples.py`", snapshots.seconds, IMPORT, imported.seconds)


def check(scratch: Path) -> Iterator[Row]:
    both = [*EXAMPLES, *(ROOT / "lesson_03" / path.name for path in EXAMPLES)]
    each = one_by_one([side(PYTHON, path) for path in both])
    five, peer, imported, whole = in_turns(
        ROUNDS, side(LESSON, "check", *"12345"), each, floor, side(LESSON, "check")
    )
    what = "`lesson check 1 2 3 4 5`"
    yield Row(what, five.seconds, "a process per script", peer.seconds, 1 / 4)
    yield Row(what, five.seconds, IMPORT, imported.seconds, 1.4)
    yield Row("`lesson check`", whole.seconds, IMPORT, imported.seconds, 3)
    course = course_copy(scratch / "watched")
    script = course / "lesson_03/claims/joins.py"
    for how, variables in FORKS.items():
        with watching([LESSON, "check", "--watch"], course, script, **variables) as save:
            ours, theirs = in_turns(ROUNDS, save, side(PYTHON, script))
        what = f"`check --watch`, save to verdict{how}"
        yield Row(what, ours.seconds, "`python` on it", theirs.seconds, 1 / 4)


def scale(scratch: Path) -> Iterator[Row]:
    small, large = course_copy(scratch / "small"), course_copy(scratch / "large")
    for number in range(4, 13):
        shutil.copytree(small / "lesson_03", large / f"lesson_{number:02}")
    once([LESSON, "check", "--update"], large)  # timelines name their lesson's folder
    ten, one = in_turns(3, side(LESSON, "check", cwd=large), side(LESSON, "check", cwd=small))
    yield Row("`check`, ten lessons", ten.seconds, "one lesson", one.seconds, 10)
    yield Row("`check`, ten lessons: memory", ten.megabytes, "one lesson", one.megabytes, 10, "MB")


def explain(scratch: Path) -> Iterator[Row]:
    def both(rounds: int, script: Path, *args: str, options: tuple[str, ...] = ()) -> list[Cost]:
        traced = side(LESSON, "explain", script, *options, "--", *args, ok=1)
        return in_turns(rounds, traced, side(PYTHON, script, *args), warm_up=rounds > 1)

    for example in EXAMPLES:
        ours, theirs = both(ROUNDS, example)
        yield Row(f"`explain {example.name[1]}`", ours.seconds, "a plain run", theirs.seconds, 1.2)
    added = []
    for what, (script, size) in WORKLOADS.items():
        ours, theirs = both(5, script, size)
        added.append(ours.megabytes - theirs.megabytes)
        yield Row(f"`explain`, {what}", ours.seconds, "a plain run", theirs.seconds, 1.4)
        yield Row(f"`explain`, {what}: output", ours.lines, "the limit", 150, 1, "lines")
        for options in (("--json",), ("--html", str(scratch / "page.html"))):
            ours, theirs = both(3, script, size, options=options)
            yield Row(
                f"`explain {options[0]}`, {what}", ours.seconds, "a plain run", theirs.seconds, 2
            )
    ours, theirs = both(1, WORKLOADS["5,000 steps"][0], "50000")
    yield Row("`explain`, 50,000 steps", ours.seconds, "a plain run", theirs.seconds, 2)
    more = ours.megabytes - theirs.megabytes
    yield Row("`explain`, 50,000 steps: added memory", more, "on 5,000", added[0], 10, "MB")


def python(scratch: Path) -> Iterator[Row]:
    block = ROOT / "bench/workloads/in_a_block.py"
    scripts: dict[str, tuple[Path] | tuple[Path, str]] = {"example 05": (EXAMPLES[4],), **WORKLOADS}
    for what, command in scripts.items():
        ours, theirs = in_turns(5, side(PYTHON, block, *command), side(PYTHON, *command))
        yield Row(f"`with explain()`, {what}", ours.seconds, "a plain run", theirs.seconds, 1.4)


def practice(scratch: Path) -> Iterator[Row]:
    course = course_copy(scratch / "student")

    def first_screen() -> Cost:
        start = time.perf_counter()
        with watching([LESSON, "practice"], course, course):
            return Cost(time.perf_counter() - start)

    ours, imported = in_turns(ROUNDS, first_screen, floor)
    yield Row("`lesson practice`, first screen", ours.seconds, IMPORT, imported.seconds, 1.5)
    drill, final = (
        course / "lesson_03/drills/09_join_twice/exercise.py",
        course / "lesson_03/exercise.py",
    )
    final.write_bytes(final.with_name("solution.py").read_bytes().replace(b", defer=True", b""))
    for (how, variables), goal in zip(FORKS.items(), (0.1, 0.25), strict=True):
        for what, answer in (("a drill", drill), ("the final exercise", final)):
            fresh = side(LESSON, "grade", answer, cwd=course, ok=1, **variables)
            with watching([LESSON, "practice"], course, answer, **variables) as save:
                ours, theirs = in_turns(ROUNDS, save, fresh)
            what = f"`practice`, save to verdict on {what}{how}"
            yield Row(what, ours.seconds, "a fresh `grade`", theirs.seconds, goal)


def grade(scratch: Path) -> Iterator[Row]:
    styles = [path.read_bytes() for path in sorted(ROOT.glob("tests/grade/right_answers/*.py"))]
    mistakes = [(b"", b""), (b"defer=True", b"defer=False"), (b"Send(", b"Sand(")]
    with zipfile.ZipFile(export := scratch / "export.zip", "w") as archive:
        for n in range(300):
            answer = styles[n % len(styles)].replace(*mistakes[n % 3]) + b"# %d\n" % n
            archive.writestr(f"Student {n}/exercise.py", answer)
        sample = [archive.extract(name, scratch) for name in archive.namelist()[:30]]
    whole = side(LESSON, "grade", export, "--csv", scratch / "marks.csv", ok=1)
    each = one_by_one([side(LESSON, "grade", path, ok=1) for path in sample])
    ours, theirs = in_turns(1, whole, each, warm_up=False)
    yield Row("`grade`, a zip of 300", ours.seconds, "a command each", theirs.seconds * 10, 0.1)


def versions(scratch: Path) -> Iterator[Row]:
    work = scratch / "versions"
    commands = "".join(f'\n  python "{example}"' for example in EXAMPLES)
    deps = "".join(f"\n  r{n}: langgraph=={release}" for n, release in enumerate(RELEASES))
    names = ",".join(f"r{n}" for n in range(len(RELEASES)))
    config = scratch / "tox.ini"
    config.write_text(
        f"[tox]\nenv_list={names}\nno_package=true\nwork_dir={work}/tox\n"
        f"[testenv]\npass_env=UV_*\ndeps={deps}\ncommands={commands}\n"
    )
    only = [part for number in "12345" for part in ("--only", number)]
    cache: dict[str, Any] = {
        "UV_CACHE_DIR": str(work / "cache"),
        "LESSON_CACHE_DIR": "",
    }  # one for both
    ours = side(LESSON, "versions", *RELEASES, *only, **cache)
    tox = side(PYTHON, "-m", "tox", "run-parallel", "-c", config, cwd=scratch, **cache)

    def anew(run: Callable[[], Cost], folder: str) -> Cost:
        shutil.rmtree(work / folder, ignore_errors=True)
        return run()

    new, peer = in_turns(3, partial(anew, ours, "cache/environments-v2"), partial(anew, tox, "tox"))
    yield Row("`versions`, new environments", new.seconds, "tox-uv", peer.seconds, 1 / 2)
    reused, peer = in_turns(3, ours, tox, warm_up=False)
    yield Row("`versions`, reused environments", reused.seconds, "tox-uv", peer.seconds, 1 / 3.5)


def big_repo(scratch: Path) -> Iterator[Row]:
    example, peer = ROOT / "lesson_03/extras/11_big_repo.py", ROOT / "bench/big_repo_peer.py"
    sources = [path.read_bytes() for path in sorted((ROOT / "mini_repo").glob("*.py"))]
    for files, goal in ((10_000, 1.5), (100_000, 2)):
        tree = scratch / f"tree_{files}"
        for number in range(files):
            path = tree / f"package_{number // 100}" / f"module_{number}.py"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(sources[number % len(sources)] * (1 + number % 5))
        ours, theirs = in_turns(5, side(PYTHON, example, tree), side(PYTHON, peer, tree))
        what = f"`11_big_repo.py`, {files:,} files"
        yield Row(what, ours.seconds, "a plain loop", theirs.seconds, goal)
        if files == 10_000:
            slow = side(PYTHON, peer, tree, "--send-per-file")()
            yield Row(what, ours.seconds, "a Send per file", slow.seconds, 1 / 30)


ALL = first, check, scale, explain, python, page, practice, grade, site, versions, big_repo
SECTIONS = {section.__name__: section for section in ALL}


def main(chosen: list[str]) -> None:
    if unknown := set(chosen) - set(SECTIONS):
        sys.exit(f"No section {', '.join(unknown)}. There are: {', '.join(SECTIONS)}")
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores,", end=" ")
    print(f"Python {platform.python_version()}, langgraph {version('langgraph')}\n")
    print("| What | Cost | Beside | Its cost | Ratio | Goal, at most |\n|---|--:|---|--:|--:|--:|")
    for name in chosen or SECTIONS:
        with tempfile.TemporaryDirectory() as scratch:
            for row in SECTIONS[name](Path(scratch)):
                print(row, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
