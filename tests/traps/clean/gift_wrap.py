"""Wrap and label a present."""

from langgraph.graph import START, StateGraph
from langgraph.types import Command
from pydantic import BaseModel


class Gift(BaseModel):
    item: str
    paper: str = ""
    ribbon: str = ""
    tag: str = ""


def wrap(state: Gift) -> Gift:
    return state.model_copy(update={"paper": "stars"})


def finish(state: Gift):
    return [Command(update={"ribbon": "gold"}), Command(update={"tag": "For Dad"})]


builder = StateGraph(Gift).add_sequence([wrap, finish]).add_edge(START, "wrap")
print(builder.compile().invoke({"item": "slippers"}))
