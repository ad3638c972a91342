"""Apply a voucher at the checkout."""

import sys
from typing import TypedDict

from langgraph.checkpoint.memory import MemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt


class Basket(TypedDict):
    total: int


VOUCHERS = {"SPRING": 5}


def checkout(state: Basket):
    code = interrupt("Any voucher?")
    try:
        return {"total": state["total"] - VOUCHERS[code]}
    except Exception:
        print("That voucher is not valid.")
        return {}


app = StateGraph(Basket).add_node(checkout).add_edge(START, "checkout").compile(MemorySaver())
config = {"configurable": {"thread_id": "till"}}
try:
    app.invoke({"total": 30}, config)
    print(app.invoke(Command(resume="WINTER"), config))
except Exception as error:
    sys.exit(f"The till is down: {error}")
