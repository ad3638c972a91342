"""Open the ski lift for the day and show the procedure."""

from typing import TypedDict

from langgraph.graph import END, START, StateGraph


class Day(TypedDict, total=False):
    wind: int
    sign: str


def by_wind(state: Day):
    return "keep_shut" if state["wind"] > 60 else "open_lift"


b = StateGraph(Day)
b.add_node("read_gauge", lambda s: {"wind": 25})
b.add_node("open_lift", lambda s: {"sign": "open"})
b.add_node("keep_shut", lambda s: {"sign": "shut"})
b.add_edge(START, "read_gauge")
b.add_conditional_edges("read_gauge", by_wind)
b.add_edge("open_lift", END)
b.add_edge("keep_shut", END)
app = b.compile()
print(app.get_graph().draw_mermaid())
print(app.invoke({}))
