"""Knit identical rows: each update equals what the key held, but is new."""

import operator
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from langgraph.graph import StateGraph


@dataclass
class Scarf:
    rows: Annotated[list[str], operator.add]
    stitches: Annotated[int, operator.add]
    chart: Annotated[str, operator.add]


def knit(pattern, scarf):
    return {"rows": [pattern], "stitches": 40, "chart": "="}


g = StateGraph(Scarf)
g.add_sequence([(f"row_{n}", partial(knit, "garter")) for n in (1, 2, 3)])
g.set_entry_point("row_1")
out = g.compile().invoke({"rows": [], "stitches": 0, "chart": ""})
assert out == {"rows": ["garter"] * 3, "stitches": 120, "chart": "==="}
