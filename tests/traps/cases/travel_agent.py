"""A travel agent keeps notes on its client."""

import asyncio

from langchain_core.language_models import FakeListChatModel
from langchain_core.messages import SystemMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph


class State(MessagesState):
    summary: str


def system_prompt(state):
    return SystemMessage("You book trips. So far: {summary}".format(**state))


async def reply(state: State):
    model = FakeListChatModel(responses=["Lisbon is lovely in May."])
    answer = await model.ainvoke([system_prompt(state), *state["messages"]])
    return {"messages": [answer]}


async def take_notes(state: State):
    return {"summary": state["messages"][-1].content}


builder = StateGraph(State).add_sequence([reply, take_notes]).add_edge(START, "reply")
app = builder.compile(checkpointer=InMemorySaver())
config = {"configurable": {"thread_id": "client-4"}}
print(asyncio.run(app.ainvoke({"messages": [("user", "Somewhere warm")]}, config)))
