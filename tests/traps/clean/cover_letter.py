"""Draft a cover letter and sign it by hand."""

from typing import TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph


class Letter(TypedDict):
    job: str
    body: str
    signature: str


builder = StateGraph(Letter)
builder.add_node("draft", lambda s: {"body": f"I would love to be your {s['job']}."})
builder.add_node("send", lambda s: print(s["body"], "-", s["signature"]))
builder.add_edge(START, "draft").add_edge("draft", "send")
app = builder.compile(checkpointer=InMemorySaver(), interrupt_before=["send"])
config = {"configurable": {"thread_id": "letter"}}
app.invoke({"job": "baker"}, config)
app.update_state(config, {"signature": "R. Patel"}, as_node="draft")
app.invoke(None, config)
