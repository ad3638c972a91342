"""What a Command does, and what it leaves alone. A line a claim, each observed."""

import operator
from typing import Annotated, Any

from langgraph.graph import END, START, StateGraph
from langgraph.types import Command, Send
from typing_extensions import TypedDict


class State(TypedDict):
    log: Annotated[list[str], operator.add]


def run(command: Command, edge_to: str | None = None) -> Any:
    """Return the log of a run in which `fork` returns this Command."""
    builder = StateGraph(State)
    builder.add_node("fork", lambda state: command)
    builder.add_node("a", lambda state: {"log": ["a"]})
    builder.add_node("b", lambda state: {"log": ["b"]})
    builder.add_edge(START, "fork")
    if edge_to:
        builder.add_edge("fork", edge_to)
    return builder.compile().invoke({"log": ["input"]})["log"]


def leave_a_subgraph() -> Any:
    """Return the parent's log after its subgraph writes "early", then leaves with "last"."""
    leave: Command = Command(graph=Command.PARENT, update={"log": ["last"]})
    inner = StateGraph(State)
    inner.add_node("early", lambda state: {"log": ["early"]})
    inner.add_node("last", lambda state: leave)
    inner.add_edge(START, "early").add_edge("early", "last")
    outer = StateGraph(State).add_node("inner", inner.compile()).add_edge(START, "inner")
    return outer.compile().invoke({"log": []})["log"]


def main() -> None:
    sends: Any = [Send("b", {})]
    print("update passes through the reducer:", run(Command(update={"log": ["update"]})))
    print("goto takes a Send:", run(Command(goto=Send("b", {}))))
    print("goto takes a list of names and Sends:", run(Command(goto=["a", Send("b", {})])))
    print("a list inside that list:", run(Command(goto=["a", sends])))
    print("goto='a' beside an edge to b:", run(Command(goto="a"), edge_to="b"))
    print("goto=END beside an edge to b:", run(Command(goto=END), edge_to="b"))
    print("Command.PARENT after an earlier write:", leave_a_subgraph())


if __name__ == "__main__":
    main()
