"""RIGHT: decorated nodes that print, Russian summary names and text, typing_extensions."""

import operator
import os
from functools import wraps
from pathlib import Path
from typing import Annotated, Literal

import typing_extensions
from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send


class State(typing_extensions.TypedDict):
    root: str
    files: list[str]
    findings: Annotated[list[str], operator.add]
    cards: Annotated[list[str], operator.add]


class Task(typing_extensions.TypedDict):
    papka: str
    imya: str


def logged(node):
    @wraps(node)
    def wrapper(state):
        print("->", node.__name__)
        return node(state)

    return wrapper


def strok(papka, imya):
    return len(Path(papka, imya).read_text(encoding="utf-8", errors="replace").splitlines())


@logged
def collect_files(state: State) -> Command[Literal["scan_file", "сводка", "make_card"]]:
    try:
        files = sorted(
            e.name for e in os.scandir(state["root"]) if e.name.endswith(".py") and e.is_file()
        )
    except FileNotFoundError:
        files = []
    if not files:
        return Command(update={"files": [], "findings": ["файлов нет"]}, goto="make_card")
    sends = [Send("scan_file", {"papka": state["root"], "imya": f}) for f in files]
    return Command(update={"files": files}, goto=[*sends, "сводка"])


@logged
def scan_file(task: Task):
    return {"findings": [f"{task['imya']}: строк {strok(**task)}"]}


@logged
def summary(state: State):
    return {"findings": [f"всего файлов: {len(state['files'])}"]}


@logged
def total(state: State):
    return {"findings": [f"всего строк: {sum(strok(state['root'], f) for f in state['files'])}"]}


@logged
def make_card(state: State):
    return {"cards": ["Карточка\n" + "\n".join(state["findings"])]}


def build_graph():
    g = StateGraph(State).add_node(collect_files).add_node(scan_file)
    g.add_sequence([("сводка", summary), ("итог", total)]).add_node(make_card, defer=True)
    g.add_edge(START, "collect_files").add_edge("scan_file", "make_card")
    return g.add_edge("итог", "make_card").compile()


if __name__ == "__main__":
    print(build_graph().invoke({"root": "."})["cards"][0])
