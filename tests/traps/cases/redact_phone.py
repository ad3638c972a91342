from typing import Annotated, TypedDict

from langchain_core.messages import AIMessage, HumanMessage, RemoveMessage
from langgraph.checkpoint.memory import MemorySaver
from langgraph.graph import END, START, StateGraph


class Ticket(TypedDict):
    transcript: Annotated[list, lambda a, b: a + b]


def acknowledge(state: Ticket):
    return {"transcript": [AIMessage("Thanks, we will call you.", id="a1")]}


sg = StateGraph(Ticket)
sg.add_node(acknowledge)
sg.add_edge(START, "acknowledge")
sg.add_edge("acknowledge", END)
app = sg.compile(checkpointer=MemorySaver())


def redact(config, message_id):
    app.update_state(config, {"transcript": [RemoveMessage(id=message_id)]})


config = {"configurable": {"thread_id": "t-19"}}
app.invoke({"transcript": [HumanMessage("Call me on 555-0142", id="h1")]}, config)
redact(config, "h1")
print([(m.type, m.content) for m in app.get_state(config).values["transcript"]])
