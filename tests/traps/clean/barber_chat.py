"""A barber's assistant books a trim."""

from typing import TypedDict

from langgraph.graph import START, StateGraph


class State(TypedDict):
    messages: list


def greet(state: State):
    return {"messages": state["messages"] + [{"role": "assistant", "content": "Hello!"}]}


def book(state: State):
    copied = [dict(m) for m in state["messages"]]
    return {"messages": [*copied, {"role": "assistant", "content": "Friday at four."}]}


graph = StateGraph(State).add_sequence([greet, book]).add_edge(START, "greet").compile()
out = graph.invoke({"messages": [{"role": "user", "content": "A trim, please."}]})
assert len(out["messages"]) == 3
print(out)
