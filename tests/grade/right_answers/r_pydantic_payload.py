"""RIGHT: a pydantic payload and pydantic findings; the card is a Markdown list."""

import operator
from pathlib import Path
from typing import Annotated, Literal, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Command, Send
from pydantic import BaseModel


class Finding(BaseModel):
    subject: str
    amount: int


class ScanRequest(BaseModel):
    directory: Path
    module: str


class Review(TypedDict):
    root: str
    files: list[str]
    findings: Annotated[list[Finding], operator.add]
    cards: Annotated[list[str], operator.add]


def collect_files(state: Review) -> Command[Literal["scan_file", "how_many", "make_card"]]:
    files = sorted(path.name for path in Path(state["root"]).glob("*.py"))
    match files:
        case []:
            goto = "make_card"
        case _:
            goto = [
                Send("scan_file", ScanRequest(directory=state["root"], module=f)) for f in files
            ]
            goto.insert(len(goto) // 2, "how_many")
    return Command(goto=goto, update={"files": files})


def scan_file(request: ScanRequest):
    lines = (request.directory / request.module).read_bytes().splitlines()
    return {"findings": [Finding(subject=request.module, amount=len(lines))]}


def how_many(state: Review):
    return {"findings": [Finding(subject="files", amount=len(state["files"]))]}


def how_long(state: Review):
    total = sum(len(Path(state["root"], f).read_bytes().splitlines()) for f in state["files"])
    return {"findings": [Finding(subject="lines", amount=total)]}


def make_card(state: Review):
    return {
        "cards": [
            "\n".join(["# Review", *(f"- {f.subject}: {f.amount}" for f in state["findings"])])
        ]
    }


def build_graph():
    g = StateGraph(Review)
    for node in (collect_files, scan_file, how_many, how_long, make_card):
        g.add_node(node, defer=node is make_card)
    g.add_edge(START, "collect_files").add_edge("how_many", "how_long")
    g.add_edge("how_long", "make_card").add_edge("scan_file", "make_card")
    return g.compile()
