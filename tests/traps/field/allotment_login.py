"""Sign in to the allotment society's site."""

from dataclasses import dataclass, field
from typing import TypedDict

from langgraph.graph import START, StateGraph


@dataclass
class Login:
    user: str
    phrase: str = field(repr=False)


class Visit(TypedDict, total=False):
    login: Login
    api_key: str
    greeting: str


b = StateGraph(Visit).add_node("greet", lambda state: {"greeting": f"Hello, {state['login'].user}"})
graph = b.add_edge(START, "greet").compile()
secret = "-".join(["marrow", "season"])
print(graph.invoke({"login": Login("plot9", secret), "api_key": "key-" + "7" * 20})["greeting"])
