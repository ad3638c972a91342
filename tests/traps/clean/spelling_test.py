"""Mark a class's spelling tests in one batch."""

from typing import Literal

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from pydantic import BaseModel


class Paper(BaseModel):
    answer: str
    comment: str = ""


def mark(state: Paper) -> Literal["praise", "correct"]:
    return "praise" if state.answer == "rhythm" else "correct"


builder = StateGraph(Paper)
builder.add_node("praise", lambda s: {"comment": "Well done"})
builder.add_node("correct", lambda s: {"comment": "It is rhythm"})
builder.add_conditional_edges(START, mark)
app = builder.compile(checkpointer=InMemorySaver())
papers = [{"answer": a} for a in ("rhythm", "rythm", "rithem")]
print(app.batch(papers, [{"configurable": {"thread_id": str(i)}} for i in range(3)]))
