"""Tidy up a house listing."""

from typing import Annotated, TypedDict

from langgraph.graph import START, StateGraph


class Listing(TypedDict):
    address: Annotated[str, "address"]
    features: Annotated[list[str], "Features to add to the advert, sorted"]
    price: Annotated[int, "pounds"]


def tidy(state: Listing):
    return {"features": sorted(state["features"]), "address": state["address"].title()}


builder = StateGraph(Listing)
builder.add_node(tidy)
builder.add_node("reduce_price", lambda s: {"price": s["price"] - 5000})
builder.add_edge(START, "tidy").add_edge("tidy", "reduce_price")
house = {"address": "2 elm road", "features": ["shed", "attic"], "price": 200000}
print(builder.compile().invoke(house))
