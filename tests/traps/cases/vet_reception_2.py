"""A vet's receptionist offers an appointment."""

from langchain_core.language_models import FakeListChatModel
from langgraph.graph import START, MessagesState, StateGraph


class Receptionist:
    def __init__(self, model):
        self.model = model

    def answer(self, state: MessagesState):
        return self.model.invoke(state["messages"])


desk = Receptionist(FakeListChatModel(responses=["Tuesday at ten?"]))
builder = StateGraph(MessagesState)
builder.add_node("answer", desk.answer)
builder.add_edge(START, "answer")
for event in builder.compile().stream({"messages": [("user", "My cat is sneezing.")]}):
    print(event)
