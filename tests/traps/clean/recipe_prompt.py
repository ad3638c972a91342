"""Ask a model for one tip per dish."""

from langchain_core.language_models import FakeListChatModel
from langchain_core.messages import BaseMessage, HumanMessage
from langgraph.graph import END, START, MessagesState, StateGraph


class State(MessagesState):
    dishes: list[str]
    prompt: list[BaseMessage]  # scratch: only the request for the current dish


model = FakeListChatModel(responses=["Stir often.", "Chill the butter."])


def prepare(state: State):
    first, *rest = state["dishes"]
    return {"dishes": rest, "prompt": [HumanMessage(f"One tip for {first}?")]}


def ask(state: State):
    return {"messages": [*state["prompt"], model.invoke(state["prompt"])]}


builder = StateGraph(State).add_sequence([prepare, ask]).add_edge(START, "prepare")
builder.add_conditional_edges("ask", lambda s: "prepare" if s["dishes"] else END, ["prepare", END])
out = builder.compile().invoke({"dishes": ["risotto", "scones"]})
print([m.content for m in out["messages"]])
