from langchain.agents import create_agent
from langchain.agents.structured_output import ToolStrategy
from pydantic import BaseModel
from scripted import calls, model


class Contact(BaseModel):
    name: str
    age: int


def look_up(question: str) -> str:
    """Ask the archivist, another agent."""
    return archivist.invoke({"messages": question})["messages"][-1].text


archivist = create_agent(model("Ada is 36."), name="archivist")
replies = model(
    calls(("look_up", {"question": "How old is Ada?"})),
    calls(("Contact", {"name": "Ada", "age": "old"})),
    calls(("Contact", {"name": "Ada", "age": 36})),
)
agent = create_agent(replies, [look_up], response_format=ToolStrategy(Contact))
for update in agent.stream({"messages": "Who is Ada?"}, stream_mode="values"):
    last = update
print(last["structured_response"])
