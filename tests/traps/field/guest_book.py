"""Sign the guest book."""

from typing import Annotated, TypedDict

from langgraph.graph import END, START, StateGraph


def add(old, new):
    old.extend(new)
    return old


class Book(TypedDict):
    names: Annotated[list, add]


b = StateGraph(Book).add_node("sign", lambda state: {"names": ["guest"]}).add_edge(START, "sign")
b.add_conditional_edges("sign", lambda state: END, [END])
print(b.compile().invoke({"names": ["host"]}))
