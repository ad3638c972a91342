from typing import TypedDict

from langgraph.graph import END, START, StateGraph


class State(TypedDict, total=False):  # total=False: a key may be missing
    names: list[str]
    files: list[str]
    count: int


def collect_files(state: State) -> State:
    return {"files": [name for name in state["names"] if name.endswith(".py")]}


def count_files(state: State) -> State:
    return {"count": len(state["files"])}


builder = StateGraph(State)
builder.add_node("collect_files", collect_files)
builder.add_node("count_files", count_files)
builder.add_edge(START, "collect_files")
builder.add_edge("collect_files", "count_files")
builder.add_edge("count_files", END)
graph = builder.compile()

print(graph.invoke({"names": ["app.py", "logo.png"]}))
