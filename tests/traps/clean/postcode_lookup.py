"""Find the town for a postcode."""

from typing import TypedDict

from langgraph.graph import START, StateGraph


class Question(TypedDict):
    postcode: str


class Answer(TypedDict):
    town: str


def look_up(state: Question) -> Answer:
    return {"town": {"YO1": "York"}[state["postcode"]]}


builder = StateGraph(Answer, input_schema=Question)
builder.add_node(look_up)
builder.add_edge(START, "look_up")
print(builder.compile().invoke({"postcode": "YO1"}))
