"""A dentist's reminder conversation."""

from langchain_core.messages import AIMessage
from langgraph.graph import START, MessagesState, StateGraph

builder = StateGraph(MessagesState)
builder.add_sequence(
    [
        ("hello", lambda s: {"messages": AIMessage("Hello.")}),
        ("remind", lambda s: {"messages": ("assistant", "Your check-up is tomorrow.")}),
        ("ask", lambda s: {"messages": {"role": "assistant", "content": "Can you come?"}}),
        ("patient", lambda s: {"messages": "Yes."}),
    ]
)
builder.add_edge(START, "hello")
out = builder.compile().invoke({"messages": []})
assert len(out["messages"]) == 4
print([(m.type, m.content) for m in out["messages"]])
