"""Open a car park barrier for residents."""

from typing import Literal, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command


class Barrier(TypedDict):
    plate: str
    arm: str


def logged(node):
    def wrapper(state):
        print("entering", node.__name__)
        return node(state)

    return wrapper


@logged
def read_plate(state: Barrier) -> Command[Literal["raise_arm", "__end__"]]:
    return Command(goto="raise_arm" if state["plate"].startswith("RES") else END)


gate = StateGraph(Barrier).add_node("read_plate", read_plate).add_edge(START, "read_plate")
app = gate.add_node("raise_arm", lambda s: {"arm": "up"}).compile()
print(app.invoke({"plate": "RES 12"}), app.get_graph().edges)
