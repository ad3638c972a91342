"""A correct chain whose node names are members of a (str, Enum), joined by static edges only."""

from enum import Enum
from typing import TypedDict

from langgraph.graph import START, StateGraph


class Stage(str, Enum):
    SOAK = "soak"
    SPIN = "spin"


class Load(TypedDict):
    water: int


wash = StateGraph(Load)
wash.add_node(Stage.SOAK, lambda state: {"water": 40})
wash.add_node(Stage.SPIN, lambda state: {"water": 2})
wash.add_edge(START, Stage.SOAK)
wash.add_edge(Stage.SOAK, Stage.SPIN)
print(wash.compile().invoke({"water": 0}))
