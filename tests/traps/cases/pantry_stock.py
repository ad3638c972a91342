"""Put the shopping away in the pantry."""

from typing import Annotated, Literal

from langgraph.graph import END, START, StateGraph
from pydantic import BaseModel


def restock(have, bought):
    merged = dict(have)
    for name, count in bought.items():
        merged[name] = merged.get(name, 0) + count
    return merged


class Pantry(BaseModel):
    stock: Annotated[dict, restock] = {}


def unpack(state: Pantry):
    return {"stock": [("rice", 2), ("beans", 4)]}


def enough(state: Pantry) -> Literal["unpack", "__end__"]:
    return END if state.stock["rice"] >= 3 else "unpack"


builder = StateGraph(Pantry)
builder.add_node(unpack)
builder.add_edge(START, "unpack")
builder.add_conditional_edges("unpack", enough)
print(builder.compile().invoke({"stock": {"rice": 1}}))
