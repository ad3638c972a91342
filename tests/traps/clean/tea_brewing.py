"""Brew a cup of tea."""

from dataclasses import dataclass, field

from langgraph.graph import START, StateGraph


@dataclass
class Cup:
    leaf: str
    minutes: int = 3
    extras: list[str] = field(default_factory=list)
    served: str | None = None


def brew(state: Cup):
    if state.served is None:
        return {"served": f"{state.leaf}, {state.minutes} min, {state.extras or 'plain'}"}
    return {}


graph = StateGraph(Cup).add_node(brew).add_edge(START, "brew").compile()
print(graph.invoke({"leaf": "assam"}))
