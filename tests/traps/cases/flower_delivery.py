"""Take an order for flowers and label the bouquet."""

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt
from pydantic import BaseModel


class Bouquet(BaseModel):
    address: str = "nowhere"
    flowers: str = ""
    label: str = ""


form = StateGraph(Bouquet)
form.add_node("ask_address", lambda b: {"address": interrupt("Where to?")})
leave = Command(graph=Command.PARENT, goto="wrap", update={"flowers": "tulips"})
form.add_node("finish", lambda b: leave)
form.add_edge(START, "ask_address").add_edge("ask_address", "finish")

florist = StateGraph(Bouquet).add_node("form", form.compile(), destinations=("wrap",))
florist.add_node("wrap", lambda b: {"label": f"{b.flowers} to {b.address}"})
app = florist.add_edge(START, "form").compile(checkpointer=InMemorySaver())
order = {"configurable": {"thread_id": "order-8"}}
app.invoke(Bouquet(), order)
print(app.invoke(Command(resume="3 Mill Lane"), order))
