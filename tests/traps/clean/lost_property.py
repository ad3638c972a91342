"""Tag the day's lost property."""

import operator
from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Send


class Shelf(TypedDict):
    items: list[str]
    tags: Annotated[list[str], operator.add]
    summary: str


def share_out(state: Shelf):
    return [Send("tag", {"item": item}) for item in state["items"]] or "summarise"


b = StateGraph(Shelf)
b.add_node("tag", lambda job: {"tags": [job["item"].upper()]})
b.add_node("summarise", lambda s: {"summary": f"{len(s['tags'])} tagged"})
b.add_conditional_edges(START, share_out, ["tag", "summarise"])
b.add_edge("tag", "summarise")
b.add_edge("summarise", END)
app = b.compile()
for items in ([], ["scarf", "glove", "glove"]):
    out = app.invoke({"items": items})
    print(out)
    assert out["summary"] == f"{len(items)} tagged"
