"""Make stock and soup for lunch."""

from typing import TypedDict

from langgraph.graph import START, StateGraph


class Kitchen(TypedDict):
    vegetable: str
    stock: str
    soup: str


class Cook:
    def make_stock(self, state: Kitchen):
        return {"stock": "chicken stock"}

    def make_soup(self, state: Kitchen):
        return {"soup": f"{state['vegetable']} in {state['stock']}"}


cook = Cook()
builder = StateGraph(Kitchen)
builder.add_node("make_stock", cook.make_stock)
builder.add_node("make_soup", cook.make_soup)
builder.add_edge(START, "make_stock")
builder.add_edge(START, "make_soup")
for update in builder.compile().stream({"vegetable": "leek"}):
    print(update)
