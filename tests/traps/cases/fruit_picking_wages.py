"""Pay a strawberry picker by the punnet."""

from dataclasses import dataclass

from langgraph.graph import START, StateGraph
from langgraph.types import Command


@dataclass
class Picker:
    punnets: int = 0


shift = StateGraph(Picker)
shift.add_node("pick", lambda p: {"punnets": p.punnets + 1})
shift.add_node("clock_off", lambda p: Command(graph=Command.PARENT, goto="pay"))
shift.add_edge(START, "pick")
shift.add_conditional_edges("pick", lambda p: p.punnets < 3, {True: "pick", False: "clock_off"})

farm = StateGraph(Picker)
farm.add_node("shift", shift.compile(), destinations={"pay": "done for the day"})
farm.add_node("pay", lambda p: print("wages for", p.punnets, "punnets"))
farm.add_edge(START, "shift")
for namespace, update in farm.compile().stream(Picker(), subgraphs=True):
    print(len(namespace), update)
