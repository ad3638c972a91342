"""Count the months needed to clear a credit card."""

import asyncio

from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel


class Debt(BaseModel):
    owed: int
    months: int = 0


async def main():
    plan = StateGraph(Debt)
    plan.add_node("new_month", lambda d: {"months": d.months + 1})
    plan.add_node("add_interest", lambda d: {"owed": d.owed * 102 // 100})
    plan.add_node("repay", lambda d: {"owed": d.owed - 20})
    plan.add_edge(START, "new_month").add_edge("new_month", "add_interest")
    plan.add_edge("add_interest", "repay")
    plan.add_conditional_edges("repay", lambda d: d.owed > 0, {True: "new_month", False: END})
    async for update in plan.compile().astream(Debt(owed=1000), {"recursion_limit": 30}):
        print(update)


asyncio.run(main())
