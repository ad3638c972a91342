"""Put together the programme of a choir's concert."""

from langchain_core.messages import AIMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command, Send


class Concert(MessagesState):
    hall: str


def choose_songs(state: Concert):
    return Command(goto=[Send("write_blurb", song) for song in ("Shenandoah", "Calon Lan")])


def print_programme(state: Concert):
    print(state["hall"], "programme:", [m.content for m in state["messages"]])


plan = StateGraph(Concert)
plan.add_node("book_hall", lambda s: {"hall": "St Anne's"})
plan.add_node(choose_songs, destinations=("write_blurb",))
plan.add_node("write_blurb", lambda song: {"messages": [AIMessage(f"{song}, traditional")]})
plan.add_node(print_programme, defer=True)
plan.add_edge(START, "book_hall").add_edge(START, "choose_songs")
plan.add_edge("book_hall", "print_programme").add_edge("write_blurb", "print_programme")
app = plan.compile(checkpointer=InMemorySaver())
list(app.stream({"messages": []}, {"configurable": {"thread_id": "june"}}))
