from langchain.agents import create_agent
from langgraph_supervisor import create_supervisor
from scripted import calls, model


def add(a: int, b: int) -> int:
    """Add two numbers."""
    return a + b


maths = create_agent(model(calls(("add", {"a": 2, "b": 3})), "It is 5."), [add], name="maths")
poet = create_agent(model("Five alive."), name="poet")
replies = model(calls(("transfer_to_maths", {})), calls(("transfer_to_poet", {})), "5, in verse.")
team = create_supervisor([maths, poet], model=replies).compile()
print(team.invoke({"messages": "Add 2 and 3, in verse."})["messages"][-1].text)
