from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command


def supervisor(state: MessagesState) -> Command:
    if "hotel" in state["messages"][-1].content:
        return Command(goto="hotel_agent")
    return Command(goto="flights_agent")


def hotels_agent(state: MessagesState):
    return {"messages": [("ai", "Try the Hotel Rossio.")]}


def flights_agent(state: MessagesState):
    return {"messages": [("ai", "There is a flight at 9:10.")]}


builder = StateGraph(MessagesState)
builder.add_node(supervisor)
builder.add_node(hotels_agent)
builder.add_node(flights_agent)
builder.add_edge(START, "supervisor")
out = builder.compile().invoke({"messages": [("user", "Find me a hotel in Lisbon")]})
print([m.content for m in out["messages"]])
