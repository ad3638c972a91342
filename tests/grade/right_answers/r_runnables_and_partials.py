"""RIGHT: nodes are RunnableLambdas, a pipe and partials; the scan has a retry policy."""

import operator
from functools import partial
from pathlib import Path
from typing import Annotated, TypedDict

from langchain_core.runnables import RunnableLambda
from langgraph.graph import START, StateGraph
from langgraph.types import Command, RetryPolicy, Send


class State(TypedDict):
    root: str
    files: list[Path]
    findings: Annotated[list[dict], operator.add]
    cards: Annotated[list[str], operator.add]


class Job(TypedDict):
    root: Path
    name: Path


def collect(state, *, pattern, then):
    root = Path(state["root"])
    files = sorted(p.relative_to(root) for p in root.glob(pattern))
    goto = [Send("scan_file", Job(root=root, name=f)) for f in files]
    return Command(update={"files": files}, goto=[then, *goto] if goto else "make_card")


def read(job):
    return str(job["name"]), (job["root"] / job["name"]).read_bytes()


def describe(pair):
    name, data = pair
    return {"findings": [{"about": name, "value": len(data.splitlines())}]}


def add_up(about, measure, state):
    value = sum(measure(Path(state["root"], f)) for f in state["files"])
    return {"findings": [{"about": about, "value": value}]}


def card(state):
    rows = [f"{f['about']:<20}{f['value']:>6}" for f in state["findings"]]
    return {"cards": ["\n".join(["REPORT", *rows])]}


def build_graph():
    g = StateGraph(State)
    collector = RunnableLambda(partial(collect, pattern="*.py", then="n_files"))
    g.add_node("collect_files", collector, destinations=("make_card", "n_files", "scan_file"))
    g.add_node(
        "scan_file", RunnableLambda(read) | describe, input_schema=Job, retry_policy=RetryPolicy()
    )
    g.add_node("n_files", partial(add_up, "files", lambda p: 1))
    g.add_node("n_lines", partial(add_up, "lines", lambda p: len(p.read_bytes().splitlines())))
    g.add_node("make_card", RunnableLambda(card), defer=True)
    g.add_edge(START, "collect_files").add_edge("n_files", "n_lines")
    return g.add_edge("n_lines", "make_card").add_edge("scan_file", "make_card").compile()
