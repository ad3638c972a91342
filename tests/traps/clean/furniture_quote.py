"""Cancel a furniture quote and ask for another."""

from typing import TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph


class Quote(TypedDict, total=False):
    item: str
    price: int
    ordered: bool


builder = StateGraph(Quote)
builder.add_node("price", lambda s: {"price": {"desk": 120, "stool": 30}[s["item"]]})
builder.add_node("order", lambda s: {"ordered": True})
builder.add_edge(START, "price").add_edge("price", "order")
saver = InMemorySaver()
app = builder.compile(checkpointer=saver, interrupt_before=["order"])
config = {"configurable": {"thread_id": "basket"}}
print(app.invoke({"item": "desk"}, config))
saver.delete_thread("basket")  # the customer cancelled
print(app.invoke({"item": "stool"}, config))
print(app.invoke(None, config))
