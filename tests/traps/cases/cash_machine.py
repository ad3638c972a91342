"""Take money out of a cash machine."""

import asyncio
import operator
from typing import Annotated, Literal, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.types import Command


class Session(TypedDict):
    tries: int
    paid: Annotated[int, operator.add]


class Keypad:
    def __init__(self, *typed):
        self.typed = typed

    async def check(self, state: Session) -> Command[Literal["check_pin", "pay_out"]]:
        right = self.typed[state["tries"]] == "2580"
        return Command(
            update={"tries": state["tries"] + 1}, goto=["pay_out" if right else "check_pin"]
        )


atm = StateGraph(Session)
atm.add_node("check_pin", Keypad("1111", "2508", "2580").check)
atm.add_node("pay_out", lambda s: {"paid": 50})
atm.add_edge(START, "check_pin").add_edge("check_pin", "pay_out")
print(asyncio.run(atm.compile().ainvoke({"tries": 0})))
