"""Order a takeaway in a chat."""

from langgraph.checkpoint.memory import MemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command, interrupt


def waiter(state: MessagesState):
    if "curry" not in state["messages"][-1].content:
        return {"messages": [("ai", "Good evening.")]}
    answer = interrupt("How spicy?")
    return {"messages": [("ai", f"One {answer['text']} curry.")]}


bot = StateGraph(MessagesState).add_node(waiter).add_edge(START, "waiter").compile(MemorySaver())
config = {"configurable": {"thread_id": "table-5"}}
for text in ["Hello", "A curry, please", "mild", "Bye"]:
    paused = bot.get_state(config).interrupts
    payload = Command(resume={"text": text}) if paused else {"messages": [("user", text)]}
    for event in bot.stream(payload, config):
        print(event)
