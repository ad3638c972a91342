"""What example 11 is timed against: its work in a plain loop, or with a Send per file.

Both peers load the example, and langgraph with it, and call the example's own functions.
So they print the same card, and a difference in time is the price of the graph alone.
"""

import argparse
import runpy
import sys
from pathlib import Path
from typing import Any

EXAMPLE = Path(__file__).parents[1] / "lesson_03" / "extras" / "11_big_repo.py"


def plain_loop(example: dict[str, Any], root: str) -> str:
    """Make the card with no graph: one loop reads every file."""
    found = example["collect_files"]({"root": root})
    scanned = example["scan_batch"]({"root": root, "names": found["files"]})
    scanned["unreadable"] += found["unreadable"]
    return str(example["make_card"](scanned)["card"])


def send_per_file(example: dict[str, Any], root: str) -> str:
    """Make the card as example 04 would: no cap on the tasks, and LangGraph's defaults."""
    return str(example["build_graph"]().invoke({"root": root, "max_tasks": sys.maxsize})["card"])


def main() -> None:
    example = runpy.run_path(str(EXAMPLE))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", metavar="PATH", type=example["existing_folder"])
    parser.add_argument("--send-per-file", action="store_true", help="instead of the plain loop")
    args = parser.parse_args()
    card = (send_per_file if args.send_per_file else plain_loop)(example, args.root)
    sys.stdout.buffer.write(f"{card}\n".encode())  # the example's bytes, on Windows too


if __name__ == "__main__":
    main()
