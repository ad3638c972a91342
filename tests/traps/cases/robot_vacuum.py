"""Send a robot vacuum round the lounge and back to its dock."""

from dataclasses import dataclass

from langgraph.graph import END, START, StateGraph


@dataclass
class Robot:
    metres: int = 0
    heading: int = 0
    docked: bool = False


lounge = StateGraph(Robot)
lounge.add_node("sweep", lambda r: {"metres": r.metres + 3})
lounge.add_node("turn", lambda r: {"heading": (r.heading + 90) % 360})
lounge.add_edge(START, "sweep").add_edge("sweep", "turn").add_edge("turn", "sweep")
lounge.add_edge("turn", END)

chores = StateGraph(Robot)
chores.add_node("clean_lounge", lounge.compile())
chores.add_node("dock", lambda r: {"docked": True})
chores.add_edge(START, "clean_lounge").add_edge("clean_lounge", "dock")
try:
    print(chores.compile().invoke(Robot(), {"recursion_limit": 15}))
except Exception as error:
    print("stopped:", type(error).__name__)
