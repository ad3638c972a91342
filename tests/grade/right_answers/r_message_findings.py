"""RIGHT: findings and cards are chat messages, merged by add_messages."""

import glob
import os
from typing import Annotated, Literal, TypedDict

from langchain_core.messages import AIMessage
from langgraph.graph import StateGraph, add_messages
from langgraph.types import Command, Send


class State(TypedDict):
    root: str
    files: list[str]
    findings: Annotated[list, add_messages]
    cards: Annotated[list, add_messages]


class ScanInput(TypedDict):
    root: str
    file: str


def say(text):
    return {"findings": AIMessage(text)}


def count(root, file):
    with open(os.path.join(root, file), "rb") as source:
        return len(source.readlines())


def collect_files(state: State) -> Command[Literal["scan_file", "intro", "make_card"]]:
    files = sorted(glob.glob("*.py", root_dir=state["root"]))
    if len(files) == 0:
        return Command(update={"files": []}, goto="make_card")
    goto = ["intro"]
    for file in files:
        goto.append(Send("scan_file", {"root": state["root"], "file": file}))
    return Command(update={"files": files}, goto=goto)


def scan_file(state: ScanInput):
    return say(f"I read {state['file']}: {count(state['root'], state['file'])} lines.")


def intro(state: State):
    return say(f"There are {len(state['files'])} files.")


def outro(state: State):
    return say(f"They hold {sum(count(state['root'], f) for f in state['files'])} lines.")


def make_card(state: State):
    return {"cards": AIMessage(" ".join(m.content for m in state["findings"]) or "Nothing here.")}


def build_graph():
    g = StateGraph(State).add_node(collect_files).add_node(scan_file).add_sequence([intro, outro])
    g.add_node(make_card, defer=True).set_entry_point("collect_files")
    return g.add_edge("outro", "make_card").add_edge("scan_file", "make_card").compile()
