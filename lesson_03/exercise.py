"""The final exercise: Command, Send and defer in one graph.

Scan every file and summarise the folder at the same time, then make one card. The five
requirements are under "Exercise" in the lesson.

    collect_files ---> scan_file, a copy per file ---------> make_card
          |                                                    ^   ^
          +----------> a summary node ---> a second one -------+   |
          +----------> with no files, straight to the card --------+

The graph is run as build_graph().invoke({"root": folder}). It must meet five requirements:

1. The state is a TypedDict, with reducers on `findings` and `cards`.
2. collect_files returns a Command. With no files it goes straight to make_card. Otherwise one
   goto list holds a Send to scan_file for each file, and the first summary node.
3. The summary (say, the file count and the line count) takes two nodes in a row.
4. scan_file has its own input schema: a file's name and the root. Its finding gives the
   file's length, in lines, characters or bytes.
5. make_card gathers all the findings into one card, and runs once, by defer=True.

Keep the four state keys and the three node names. The rest is your choice.

    lesson practice lesson_03    grades this file on each save
    lesson explain exercise      shows its run step by step
"""

import io
import operator
import sys
from pathlib import Path
from typing import Annotated, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, Send
from typing_extensions import TypedDict

REPO = (Path(__file__).parents[1] / "mini_repo").resolve(strict=True)


class State(TypedDict, total=False):
    root: str
    files: list[str]
    findings: list[str]  # TODO: requirement 1
    cards: list[str]  # TODO: requirement 1


def collect_files(state: State) -> Command:  # TODO: check 1, declare where it may go
    raise NotImplementedError("List the *.py files of the root, and choose what runs next.")


def scan_file(state: State) -> State:  # TODO: requirement 4, an input schema of its own
    raise NotImplementedError("Read one file, and return a finding with its length.")


# TODO: requirement 3, the two summary nodes


def make_card(state: State) -> State:
    raise NotImplementedError("Gather all the findings into one card.")


def build_graph() -> CompiledStateGraph:
    builder = StateGraph(State)
    builder.add_node("collect_files", collect_files)
    builder.add_node("scan_file", scan_file)
    builder.add_node("make_card", make_card)  # TODO: requirement 5
    builder.add_edge(START, "collect_files")
    # TODO: add the summary nodes, and lead both branches to make_card
    return builder.compile()


def main() -> None:
    print(build_graph().invoke({"root": str(REPO)}))


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):  # in a notebook it is not
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # the same bytes on Windows
    main()
