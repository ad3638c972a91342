"""Time every command beside its peer or floor, and print a Markdown table.

    uv run --group bench python bench/run.py [SECTION...]

Runs on Linux and macOS. The section `versions` needs the package index.
"""

import os
import platform
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from pathlib import Path

from timing import Cost, in_turns, once, watching

ROOT = Path(__file__).resolve().parents[1]
PYTHON = sys.executable
LESSON = str(Path(PYTHON).with_name("lesson"))
EXAMPLES = sorted((ROOT / "lesson_03").glob("0[1-5]_*.py"))
RELEASES = ["1.1.10", "1.2.16", "1.2.25", "1.3.1", "1.3.6"]
ROUNDS = 7


@dataclass(frozen=True)
class Row:
    what: str
    ours: float
    beside: str
    theirs: float
    goal: float | None = None  # the most that ours may be, as a share of theirs
    unit: str = "s"

    def __str__(self) -> str:
        ratio = self.ours / self.theirs
        goal = "" if self.goal is None else f"{self.goal:.2f}"
        goal += " **missed**" * (self.goal is not None and ratio > self.goal)
        ours, theirs = (f"{value:.3g} {self.unit}" for value in (self.ours, self.theirs))
        return f"| {self.what} | {ours} | {self.beside} | {theirs} | {ratio:.2f} | {goal} |"


def side(*command: str | Path, cwd: Path = ROOT, ok: int = 0, **env: str) -> Callable[[], Cost]:
    return partial(once, command, cwd, (0, ok), **env)


def one_by_one(sides: list[Callable[[], Cost]]) -> Callable[[], Cost]:
    return lambda: Cost(sum(run().seconds for run in sides))


def course_copy(folder: Path) -> Path:
    once([LESSON, "init", folder], ROOT)
    return folder


floor = side(PYTHON, "-c", "import langgraph.graph")


def start_up(scratch: Path) -> Iterator[Row]:
    def init() -> Cost:
        return once([LESSON, "init", tempfile.mkdtemp(dir=scratch)], ROOT)

    usage, listing, copying, imported = in_turns(
        ROUNDS, side(LESSON, "--help"), side(LESSON), init, floor
    )
    yield Row("`lesson --help`", usage.seconds, "one import", imported.seconds, 0.25)
    yield Row("`lesson`", listing.seconds, "one import", imported.seconds)
    yield Row("`lesson init`", copying.seconds, "one import", imported.seconds)
    plain = [side(PYTHON, example) for example in EXAMPLES]
    ours, theirs = in_turns(ROUNDS, side(LESSON, "run", "4"), plain[3])
    yield Row("`lesson run 4`", ours.seconds, "`python` on it", theirs.seconds)
    ours, theirs = in_turns(3, side(LESSON, "run"), one_by_one(plain))
    yield Row("`lesson run`", ours.seconds, "`python` on each", theirs.seconds)


def check(scratch: Path) -> Iterator[Row]:
    tests = [f"tests/test_examples.py::test_script[lesson_03/{path.name}]" for path in EXAMPLES]
    pytest = side(PYTHON, "-m", "pytest", "-q", *tests)
    five, peer, imported, whole = in_turns(
        ROUNDS, side(LESSON, "check", *"12345"), pytest, floor, side(LESSON, "check")
    )
    what = "`lesson check 1 2 3 4 5`"
    yield Row(what, five.seconds, "pytest, a process per script", peer.seconds, 1 / 4)
    yield Row(what, five.seconds, "one import", imported.seconds, 1.5)
    yield Row("`lesson check`, with the manual", whole.seconds, "one import", imported.seconds)
    course = course_copy(scratch / "watched")
    script = course / "lesson_03" / "04_send.py"
    with watching([LESSON, "check", "--watch"], course, script) as save:
        ours, theirs = in_turns(ROUNDS, save, side(PYTHON, script))
    yield Row(
        "`check --watch`, save to verdict", ours.seconds, "that script", theirs.seconds, 1 / 4
    )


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
        yield Row(f"`explain {example.name[1]}`", ours.seconds, "a plain run", theirs.seconds, 1.5)
    loop, fan_out = (ROOT / "bench/workloads" / n for n in ("long_loop.py", "wide_fan_out.py"))
    extra = {}
    for what, script, size in (("5,000 steps", loop, "5000"), ("1,000 Sends", fan_out, "1000")):
        ours, theirs = both(5, script, size)
        extra[script] = ours.megabytes - theirs.megabytes
        yield Row(f"`explain`, {what}", ours.seconds, "a plain run", theirs.seconds, 2)
        yield Row(f"`explain`, {what}: output", ours.lines, "the limit", 150, 1, "lines")
    for options in (("--json",), ("--html", str(scratch / "page.html"))):
        ours, theirs = both(3, loop, "5000", options=options)
        yield Row(
            f"`explain {options[0]}`, 5,000 steps", ours.seconds, "a plain run", theirs.seconds, 2
        )
    ours, theirs = both(1, loop, "50000")
    yield Row("`explain`, 50,000 steps", ours.seconds, "a plain run", theirs.seconds, 2)
    added = ours.megabytes - theirs.megabytes
    yield Row("`explain`, 50,000 steps: added memory", added, "on 5,000", extra[loop], 10, "MB")


def grade(scratch: Path) -> Iterator[Row]:
    course = course_copy(scratch / "graded")
    answer = course / "lesson_03" / "exercise.py"
    shutil.copyfile(course / "lesson_03" / "solution.py", answer)
    fresh = side(LESSON, "grade", cwd=course)
    with watching([LESSON, "grade", "--watch"], course, answer) as save:
        saved, ours, imported = in_turns(ROUNDS, save, fresh, floor)
    yield Row("`lesson grade`", ours.seconds, "one import", imported.seconds)
    yield Row(
        "`grade --watch`, save to verdict", saved.seconds, "a fresh `grade`", ours.seconds, 1 / 4
    )
    answers = sorted((ROOT / "tests" / "answers").glob("*/*.py"))[:30]
    each = one_by_one([side(LESSON, "grade", path, ok=1) for path in answers])
    ours, theirs = in_turns(1, side(LESSON, "grade", *answers, ok=1), each, warm_up=False)
    yield Row(
        f"`grade`, {len(answers)} answers", ours.seconds, "a command each", theirs.seconds, 1 / 3
    )


def versions(scratch: Path) -> Iterator[Row]:
    work = scratch / "versions"
    commands = "".join(f'\n  python "{example}"' for example in EXAMPLES)
    deps = "".join(f"\n  r{n}: langgraph=={release}" for n, release in enumerate(RELEASES))
    names = ",".join(f"r{n}" for n in range(len(RELEASES)))
    config = scratch / "tox.ini"
    config.write_text(
        f"[tox]\nenv_list={names}\nno_package=true\nwork_dir={work}/tox\n"
        f"[testenv]\ndeps={deps}\ncommands={commands}\n"
    )
    only = [part for number in "12345" for part in ("--only", number)]
    ours = side(LESSON, "versions", *RELEASES, *only, LESSON_CACHE_DIR=str(work / "lesson"))
    tox = side(PYTHON, "-m", "tox", "run-parallel", "-c", config, cwd=scratch)

    def anew(run: Callable[[], Cost], folder: str) -> Cost:
        shutil.rmtree(work / folder, ignore_errors=True)
        return run()

    new, peer = in_turns(3, partial(anew, ours, "lesson"), partial(anew, tox, "tox"))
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


SECTIONS = {f.__name__: f for f in (start_up, check, scale, explain, grade, versions, big_repo)}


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
