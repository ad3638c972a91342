"""A node fails once and is retried; the chat then goes on over two turns of one thread."""

from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import RetryPolicy

attempts = []


def box_office(state: MessagesState):
    attempts.append(len(state["messages"]))
    if len(attempts) == 1:
        raise ConnectionError("line busy")
    return {"messages": [AIMessage("Booked.")]}


retry = RetryPolicy(initial_interval=0.01, jitter=False)
g = StateGraph(MessagesState).add_node(box_office, retry_policy=retry)
app = g.add_edge(START, "box_office").compile(checkpointer=InMemorySaver())
thread = {"configurable": {"thread_id": "caller-2"}}
for wish in ("Two for Friday", "Two for Friday"):
    out = app.invoke({"messages": [wish]}, thread)
assert [m.content for m in out["messages"]] == ["Two for Friday", "Booked."] * 2
assert attempts == [1, 1, 3]
