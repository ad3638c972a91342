"""Service a bicycle and write the tag."""

from dataclasses import dataclass

from langgraph.graph import END, START, StateGraph


@dataclass
class Bike:
    psi: int
    pumped: bool = False
    tag: str = ""


def pump(state: Bike):
    state.psi = 80
    return {"pumped": True, "psi": 80}


def write_tag(state: Bike):
    return {"tag": f"tyres at {state.psi} psi"}


b = StateGraph(Bike).add_sequence([pump, write_tag])
b.add_edge(START, "pump")
b.add_edge("write_tag", END)
print(b.compile().invoke(Bike(psi=35)))
