"""Drop a coin in a piggy bank and label it."""

import asyncio
import operator
from dataclasses import dataclass, replace
from typing import Annotated

from langgraph.graph import StateGraph


@dataclass
class Jar:
    pence: Annotated[int, operator.add]
    label: str = ""


async def drop_coin(jar: Jar):
    return {"pence": 50}


async def label_jar(jar: Jar):
    return replace(jar, label="bicycle fund")


saving = StateGraph(Jar).add_sequence([drop_coin, label_jar]).set_entry_point("drop_coin")
print(asyncio.run(saving.compile().ainvoke({"pence": 300})))
