"""Draft a wedding invitation, edit it and post it."""

from langgraph.checkpoint.memory import MemorySaver
from langgraph.graph import START, StateGraph
from pydantic import BaseModel


class Invite(BaseModel):
    guest: str
    text: str = ""
    posted: bool = False


class Planner:
    def __init__(self):
        builder = StateGraph(Invite)
        builder.add_node("draft", lambda s: {"text": f"Dear {s.guest}, do come."})
        builder.add_node("post", lambda s: {"posted": True})
        builder.add_edge(START, "draft").add_edge("draft", "post")
        self.graph = builder.compile(checkpointer=MemorySaver(), interrupt_after=["draft"])
        self.config = {"configurable": {"thread_id": "invite"}}

    def start(self, guest):
        return self.graph.invoke(Invite(guest=guest), self.config)

    def approve(self, text):
        self.graph.update_state(self.config, {"text": text})
        values = self.graph.get_state(self.config).values
        return self.graph.invoke(values, config=self.config)


planner = Planner()
planner.start("Aunt May")
print(planner.approve("Dearest May, please come!"))
