"""Edit and print a school newsletter."""

from typing import TypedDict

from langgraph.graph import START, StateGraph


class Page(TypedDict):
    text: str


def spellcheck(state: Page):
    return {"text": state["text"].replace("scool", "school")}


def headline(state: Page):
    return {"text": state["text"].title()}


def make_editor():
    editor = StateGraph(Page)
    editor.add_sequence([spellcheck, headline])
    editor.set_entry_point("headline")
    return editor.compile()


paper = StateGraph(Page)
paper.add_node("edit", make_editor())
paper.add_node("print", lambda s: print(s["text"]))
paper.add_edge(START, "edit")
paper.add_edge("edit", "print")
paper.compile().invoke({"text": "scool fair on friday"})
