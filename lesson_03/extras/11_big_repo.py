"""How do you scan ten thousand files, when Sends cost?

Decide at run time how much work a Send carries: one file when there are few, a batch when
there are many. Try it on any folder: python 11_big_repo.py PATH
"""

import argparse
import heapq
import io
import math
import operator
import os
import signal
import stat
import sys
from pathlib import Path
from typing import Annotated, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Send
from typing_extensions import TypedDict

REPO = (Path(__file__).parents[2] / "mini_repo").resolve(strict=True)

MAX_TASKS = 100  # up to this many files get a task each; more files share this many tasks
LARGEST = 5  # how many files the card names


class State(TypedDict, total=False):
    root: str
    max_tasks: int
    files: list[str]  # relative to root
    counts: Annotated[list[tuple[str, int, int]], operator.add]  # file, lines, import lines
    unreadable: Annotated[list[tuple[str, str]], operator.add]  # file or folder, and why
    card: str


class Batch(TypedDict):
    root: str
    names: list[str]


def is_skipped(folder: str) -> bool:
    """Is this a hidden folder, or an environment of venv or conda under any name?"""
    return os.path.basename(folder).startswith(".") or any(
        os.path.exists(os.path.join(folder, mark)) for mark in ("pyvenv.cfg", "conda-meta")
    )


def links_to_folder(entry: os.DirEntry) -> bool:
    return entry.is_symlink() and os.path.isdir(entry)


def collect_files(state: State) -> State:
    files, unreadable = [], []
    # A stack, since os.walk recurses on Python 3.11 and fails a thousand folders down.
    waiting = [(state["root"], "")]  # a folder, and the prefix of the names in it
    while waiting:
        folder, prefix = waiting.pop()
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    if entry.is_dir(follow_symlinks=False):  # so a loop of links cannot trap us
                        if not is_skipped(entry.path):
                            waiting.append((entry.path, f"{prefix}{entry.name}/"))
                    elif entry.name.endswith(".py") and not links_to_folder(entry):
                        files.append(prefix + entry.name)
        except OSError as error:
            unreadable.append((prefix or "./", str(error.strerror)))
    return {"files": sorted(files), "unreadable": unreadable}


def read_lines(path: str) -> list[str]:
    if not stat.S_ISREG(os.stat(path).st_mode):
        raise OSError(None, "Not a regular file")  # opening a named pipe would wait for ever
    with open(path, "rb") as file:
        # In another encoding some letters come out wrong, which changes neither count.
        return file.read().decode("utf-8-sig", errors="replace").splitlines()


def scan_batch(state: Batch) -> State:
    counts, unreadable = [], []
    for name in state["names"]:
        try:
            lines = read_lines(os.path.join(state["root"], name))
        except OSError as error:  # one raised error would end the whole run
            unreadable.append((name, str(error.strerror)))
        else:
            imports = [line for line in lines if line.startswith(("import ", "from "))]
            counts.append((name, len(lines), len(imports)))
    return {"counts": counts, "unreadable": unreadable}


def printable(name: str) -> str:
    """Quote a name that holds control characters, so that a terminal shows them as text."""
    return name if name.isprintable() else repr(name)


def make_card(state: State) -> State:
    counts = state["counts"]
    card = [
        f"files: {len(counts)}",
        f"lines: {sum(lines for _, lines, _ in counts)}",
        f"import lines: {sum(imports for _, _, imports in counts)}",
    ]
    if largest := heapq.nlargest(LARGEST, counts, key=lambda count: count[1]):
        card.append("largest files, in lines:")
        card += [f"{lines:>8}  {printable(name)}" for name, lines, _ in largest]
    if unreadable := sorted(state["unreadable"]):
        card.append(f"unreadable, and not counted: {len(unreadable)}")
        card += [f"  {printable(name)}: {why}" for name, why in unreadable]
    return {"card": "\n".join(card)}


def send_batches(state: State) -> list[Send] | Literal["make_card"]:
    files = state["files"]
    if not files:
        return "make_card"  # an empty list of Sends would end the run with no card
    size = math.ceil(len(files) / state.get("max_tasks", MAX_TASKS))
    return [
        Send("scan_batch", {"root": state["root"], "names": files[first : first + size]})
        for first in range(0, len(files), size)
    ]


def build_graph() -> CompiledStateGraph:
    builder = StateGraph(State)
    builder.add_node("collect_files", collect_files)
    builder.add_node("scan_batch", scan_batch, input_schema=Batch)
    builder.add_node("make_card", make_card)
    builder.add_edge(START, "collect_files")
    builder.add_conditional_edges("collect_files", send_batches, ["scan_batch", "make_card"])
    builder.add_edge("scan_batch", "make_card")
    builder.add_edge("make_card", END)
    return builder.compile()


def show_progress(text: str) -> None:
    """Rewrite one line of a terminal. A pipe or a file gets nothing."""
    if sys.stderr.isatty():
        print(f"\r{text:<40}\r", end="", file=sys.stderr, flush=True)


def existing_folder(path: str) -> str:
    if not os.path.isdir(path):
        problem = "is not a folder" if os.path.exists(path) else "does not exist"
        raise argparse.ArgumentTypeError(f"{path!r} {problem}")
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description="Count the Python code in a repository.")
    parser.add_argument(
        "root",
        metavar="PATH",
        nargs="?",
        type=existing_folder,
        default=str(REPO),
        help="the folder to scan (default: mini_repo)",
    )
    root = parser.parse_args().root
    if "IPython" not in sys.modules:  # in a notebook, an interrupt would then kill the kernel
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # or Ctrl-C would wait for every queued task

    show_progress("looking for Python files")
    total = done = tasks = 0
    # One task at a time: this work is all Python, and threads would only fight for its lock.
    for event in build_graph().stream({"root": root}, {"max_concurrency": 1}):
        if update := event.get("collect_files"):
            total = len(update["files"])
        if update := event.get("scan_batch"):
            tasks += 1
            done += len(update["counts"]) + len(update["unreadable"])
            show_progress(f"scanned {done} of {total} files")
        if update := event.get("make_card"):
            show_progress("")
            print(update["card"])
            print("scan tasks:", tasks)


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):  # in a notebook it is not
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # the same bytes on Windows
    main()
