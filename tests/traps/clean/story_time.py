"""Tell a bedtime story and take back a line."""

from typing import Annotated

from langchain_core.messages import AIMessage, AnyMessage, RemoveMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.graph.message import add_messages
from pydantic import BaseModel


def last_ten(old, new):
    return add_messages(old, new)[-10:]


class Story(BaseModel):
    lines: Annotated[list[AnyMessage], last_ten] = []


builder = StateGraph(Story)
builder.add_node("tell", lambda s: {"lines": [AIMessage("A wolf appeared.", id="wolf")]})
builder.add_edge(START, "tell")
app = builder.compile(checkpointer=InMemorySaver())
config = {"configurable": {"thread_id": "bedtime"}}
app.invoke({"lines": [("user", "A story, please.")]}, config)
app.update_state(config, {"lines": [RemoveMessage(id="wolf")]})
print([m.content for m in app.get_state(config).values["lines"]])
