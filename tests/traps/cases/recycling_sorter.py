"""Sort an item into a recycling bin."""

from functools import partial

from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel


class Item(BaseModel):
    material: str
    bin: str = ""


def drop(state: Item, colour: str):
    return {"bin": colour}


builder = StateGraph(Item)
builder.add_node("paper_bin", partial(drop, colour="blue"))
builder.add_node("glass_bin", partial(drop, colour="green"))
builder.add_conditional_edges(
    START,
    lambda s: s.material,
    {"paper": "paper_bin", "glass": "paper_bin"},
)
builder.add_edge("paper_bin", END)
builder.add_edge("glass_bin", END)
print(builder.compile().invoke({"material": "glass"}))
