"""Board a coach for a school trip."""

import asyncio
import operator
from dataclasses import dataclass
from typing import Annotated, Literal

from langgraph.graph import StateGraph
from langgraph.types import Command, Send


@dataclass
class Coach:
    classes: list[int]
    aboard: Annotated[int, operator.add] = 0


async def call_register(coach: Coach) -> Command[Literal["board", "depart"]]:
    queue = [Send("board", pupils) for pupils in coach.classes]
    return Command(goto=[*queue, Send("depart", coach)])


trip = StateGraph(Coach)
trip.add_node(call_register)
trip.add_node("board", lambda pupils: {"aboard": pupils})
trip.add_node("depart", lambda coach: print("leaving with", coach.aboard), defer=True)
trip.set_entry_point("call_register")
asyncio.run(trip.compile().ainvoke(Coach([24, 19])))
