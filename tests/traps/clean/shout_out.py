"""Turn a note into an announcement."""

from typing import Annotated

from langgraph.graph import START, StateGraph


def join(old: str, new: str) -> str:
    return f"{old} {new}".strip()


def sign_off(text: str) -> str:
    return "thanks"


builder = StateGraph(Annotated[str, join])
builder.add_node("sign_off", sign_off)
builder.add_node("thanks", lambda text: "everyone!")
builder.add_edge(START, "sign_off")
builder.add_edge("sign_off", "thanks")
print(builder.compile().invoke("Cake in the kitchen,"))
