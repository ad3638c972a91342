"""Apply a voucher to a pair of shoes."""

import asyncio
from typing import Literal

from langgraph.graph import START, StateGraph
from langgraph.types import Command
from pydantic import BaseModel


class Basket(BaseModel):
    price: int
    voucher: str | None = None


def knock_off(basket: Basket, percent: int) -> None:
    basket.price -= basket.price * percent // 100


async def redeem(basket: Basket) -> Command[Literal["charge"]]:
    if basket.voucher == "SPRING":
        knock_off(basket, 25)
    return Command(update={"voucher": None}, goto="charge")


shop = StateGraph(Basket).add_node(redeem).add_edge(START, "redeem")
shop.add_node("charge", lambda basket: print("charging", basket.price))
asyncio.run(shop.compile().ainvoke(Basket(price=80, voucher="SPRING")))
