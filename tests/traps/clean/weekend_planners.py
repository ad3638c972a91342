"""Two advisers plan a weekend side by side."""

from langchain_core.messages import AIMessage
from langgraph.graph import START, MessagesState, StateGraph


def adviser(tip):
    builder = StateGraph(MessagesState)
    builder.add_node("advise", lambda s: {"messages": [AIMessage(tip)]})
    builder.add_edge(START, "advise")
    return builder.compile()


builder = StateGraph(MessagesState)
builder.add_node("food", adviser("Try the market."))
builder.add_node("sights", adviser("See the castle."))
builder.add_node("wrap_up", lambda s: {"messages": [AIMessage("Have fun!")]})
builder.add_edge(START, "food").add_edge(START, "sights")
builder.add_edge(["food", "sights"], "wrap_up")
out = builder.compile().invoke({"messages": [("user", "A weekend in Ludlow?")]})
assert len(out["messages"]) == 4
print([m.content for m in out["messages"]])
