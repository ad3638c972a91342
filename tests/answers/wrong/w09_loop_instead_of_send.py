"""WRONG, breaks requirement 2 (one Send per file).

Here a single Send carries all names and the worker loops.
"""

import operator
from pathlib import Path
from typing import Annotated, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, Send
from typing_extensions import TypedDict


class RepoState(TypedDict):
    root: str
    files: list[str]
    findings: Annotated[list[str], operator.add]
    cards: Annotated[list[str], operator.add]


class FileInput(TypedDict):
    root: str
    names: list[str]


def line_count(root: str, name: str) -> int:
    return len((Path(root) / name).read_text(encoding="utf-8").splitlines())


def collect_files(state: RepoState) -> Command[Literal["scan_file", "count_files", "make_card"]]:
    names = sorted(path.name for path in Path(state["root"]).glob("*.py"))
    if not names:
        return Command(update={"files": []}, goto="make_card")
    sends = [Send("scan_file", {"root": state["root"], "names": names})]
    return Command(update={"files": names}, goto=[*sends, "count_files"])


def scan_file(state: FileInput) -> dict:
    return {"findings": [f"{n}: {line_count(state['root'], n)} lines" for n in state["names"]]}


def count_files(state: RepoState) -> dict:
    return {"findings": [f"total files: {len(state['files'])}"]}


def count_lines(state: RepoState) -> dict:
    total = sum(line_count(state["root"], name) for name in state["files"])
    return {"findings": [f"total lines: {total}"]}


def make_card(state: RepoState) -> dict:
    return {"cards": ["; ".join(state["findings"]) or "nothing to report"]}


def build_graph():
    builder = StateGraph(RepoState)
    builder.add_node("collect_files", collect_files)
    builder.add_node("scan_file", scan_file, input_schema=FileInput)
    builder.add_node("count_files", count_files)
    builder.add_node("count_lines", count_lines)
    builder.add_node("make_card", make_card, defer=True)
    builder.add_edge(START, "collect_files")
    builder.add_edge("count_files", "count_lines")
    builder.add_edge("scan_file", "make_card")
    builder.add_edge("count_lines", "make_card")
    builder.add_edge("make_card", END)
    return builder.compile()
