"""Put a car through the wash."""

from dataclasses import dataclass

from langgraph.graph import END, START, StateGraph


@dataclass
class Body:
    mud: int


@dataclass
class Wash(Body):
    wax_paid: bool = False
    shiny: bool = False


def rinse(car: Body):
    return {"mud": 0}


bay = StateGraph(Wash).add_node(rinse).add_edge(START, "rinse")
bay.add_node("wax", lambda wash: {"shiny": True})
bay.add_conditional_edges(
    "rinse", lambda w: getattr(w, "wax_paid", False), {True: "wax", False: END}
)
print(bay.compile().invoke(Wash(mud=7, wax_paid=True)))
