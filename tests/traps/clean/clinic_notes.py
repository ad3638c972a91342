"""Mask a patient's name throughout a conversation."""

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage
from langgraph.graph import START, StateGraph
from pydantic import BaseModel


class Notes(BaseModel):
    messages: list[AnyMessage]


def mask(state: Notes):
    masked = [
        m.model_copy(update={"content": m.content.replace("Rosa", "[patient]")})
        for m in state.messages
    ]
    return {"messages": masked}


graph = StateGraph(Notes).add_node(mask).add_edge(START, "mask").compile()
chat = [HumanMessage("I am Rosa.", id="1"), AIMessage("Hello, Rosa.", id="2")]
print([m.content for m in graph.invoke({"messages": chat})["messages"]])
