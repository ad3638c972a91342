"""Pass a customer to the right desk of a phone shop."""

from langchain_core.messages import AIMessage
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command


def triage(state: MessagesState):
    text = state["messages"][-1].content
    if "money back" in text:
        return Command(goto="refunds")
    return Command(goto="repairs" if "broken" in text else "sales")


def desk(name):
    return lambda state: {"messages": [AIMessage(f"{name} here, how can I help?")]}


shop = StateGraph(MessagesState)
shop.add_node(triage, destinations=("sales", "repairs"))
for name in ("sales", "repairs", "refunds"):
    shop.add_node(name, desk(name))
shop.add_edge(START, "triage")
app = shop.compile()
for question in ("my screen is broken", "I want my money back"):
    print(app.invoke({"messages": [question]})["messages"][-1].content)
