from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver
from langgraph_swarm import create_handoff_tool, create_swarm
from scripted import calls, model

flights = create_agent(
    model(calls(("transfer_to_hotels", {})), "Your flight is booked."),
    [create_handoff_tool(agent_name="hotels")],
    name="flights",
)
hotels = create_agent(
    model("Your room is booked.", calls(("transfer_to_flights", {}))),
    [create_handoff_tool(agent_name="flights")],
    name="hotels",
)
swarm = create_swarm([flights, hotels], default_active_agent="flights")
graph = swarm.compile(checkpointer=InMemorySaver())
for wish in ("A room, please.", "And a flight."):
    print(
        graph.invoke({"messages": wish}, {"configurable": {"thread_id": "1"}})["messages"][-1].text
    )
