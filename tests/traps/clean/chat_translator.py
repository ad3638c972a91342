"""Return the whole message list; add_messages matches ids, so nothing repeats."""

from langchain_core.messages import AIMessage, HumanMessage
from langgraph.graph import MessagesState, StateGraph


def translate(state: MessagesState):
    return {"messages": [AIMessage("Bonjour", id="reply")]}


def polish(state: MessagesState):
    return {"messages": [*state["messages"][:-1], AIMessage("Bonjour !", id="reply")]}


g = StateGraph(MessagesState).add_sequence([translate, polish]).set_entry_point("translate")
out = g.compile().invoke({"messages": [HumanMessage("Hello")]})
assert [m.content for m in out["messages"]] == ["Hello", "Bonjour !"]
