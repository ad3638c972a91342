"""Ask how many guests are coming until the answer is a number."""

from dataclasses import dataclass

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt


@dataclass
class Dinner:
    guests: int = 0


def ask(state: Dinner):
    question = "How many guests?"
    while True:
        try:
            return {"guests": int(interrupt(question))}
        except ValueError:
            question = "A number, please."


app = StateGraph(Dinner).add_node(ask).add_edge(START, "ask").compile(InMemorySaver())
config = {"configurable": {"thread_id": "friday"}}
for payload in (Dinner(), Command(resume="a few"), Command(resume="6")):
    print(app.invoke(payload, config))
