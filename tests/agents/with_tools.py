from langchain.agents import create_agent
from scripted import calls, model


def weather(city: str) -> str:
    """Tell the weather."""
    return {"Oslo": "snow", "Rome": "sun"}[city]


replies = model(
    calls(("weather", {"city": "Oslo"}), ("weather", {"city": "Rome"})),
    calls(("weather", {"town": "Bern"})),
    "Snow in Oslo, sun in Rome.",
)
print(create_agent(replies, [weather]).invoke({"messages": "Oslo or Rome?"})["messages"][-1].text)
