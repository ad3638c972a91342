"""The node has a narrow input, but its router asks for the whole state."""

from typing import TypedDict

from langgraph.graph import END, START, StateGraph


class Coat(TypedDict):
    hook: int


class Patron(Coat, total=False):
    friend: bool
    fee: int


def hang(state: Coat):
    return {"hook": state["hook"] + 1}


def free(state: Patron):
    return state.get("friend", False)


g = StateGraph(Patron).add_node(hang).add_node("charge", lambda s: {"fee": 2})
g.add_edge(START, "hang").add_conditional_edges("hang", free, {True: END, False: "charge"})
app = g.compile()
assert "fee" not in app.invoke({"hook": 0, "friend": True})
assert app.invoke({"hook": 0})["fee"] == 2
