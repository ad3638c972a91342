"""A language tutor chats over two turns."""

from langgraph.checkpoint.memory import MemorySaver
from langgraph.graph import StateGraph
from pydantic import BaseModel, Field


class Lesson(BaseModel):
    chat_history: list[dict] = Field(default_factory=list)


def tutor(state: Lesson):
    said = " ".join(m["content"] for m in state.chat_history)
    reply = "Hola, Ines!" if "Ines" in said else "I do not know your name."
    return {"chat_history": state.chat_history + [{"role": "assistant", "content": reply}]}


builder = StateGraph(Lesson)
builder.add_node(tutor)
builder.set_entry_point("tutor")
builder.set_finish_point("tutor")
app = builder.compile(checkpointer=MemorySaver())
config = {"configurable": {"thread_id": "pupil-1"}}
for text in ["I am Ines.", "What is my name?"]:
    out = app.invoke({"chat_history": [{"role": "user", "content": text}]}, config)
    print([m["content"] for m in out["chat_history"]])
