"""A library helper answers a borrower."""

from langgraph.graph import START, MessagesState, StateGraph


def librarian(state: MessagesState):
    if not state["messages"]:
        return {"messages": [("assistant", "How can I help?")]}
    return {"messages": [("assistant", "Your loan is renewed.")]}


builder = StateGraph(MessagesState)
builder.add_node(librarian)
builder.add_edge(START, "librarian")
graph = builder.compile()


def ask(text):
    for event in graph.stream({"message": [{"role": "user", "content": text}]}):
        print(event)


ask("Please renew my loan.")
