"""How does a graph try again, and when does it stop?

An edge may lead back to an earlier node. A counter in the state ends the loop.
Here a question about mini_repo is answered with a line of its code, and the answer is checked.
"""

import io
import re
import sys
from pathlib import Path
from typing import Annotated, Literal

from langchain_core.messages import AIMessage, AnyMessage
from langgraph.graph import END, StateGraph, add_messages
from langgraph.graph.state import CompiledStateGraph
from typing_extensions import TypedDict

REPO = (Path(__file__).parents[2] / "mini_repo").resolve(strict=True)

FILLER = {"a", "an", "do", "does", "how", "is", "the", "we", "what", "when", "where", "which"}
PLACES = ["def ", "#", ""]  # each try reads other lines: functions, then comments, then all
MAX_TRIES = len(PLACES)
NO_ANSWER = "I could not find that."


class State(TypedDict, total=False):
    messages: Annotated[list[AnyMessage], add_messages]
    keywords: list[str]  # what the answer must mention
    answer_id: str
    candidates: list[str]
    missing: list[str]  # the keywords that the latest answer lacks
    tries: int


def words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.lower()))


def lacks(text: str, keywords: list[str]) -> list[str]:
    """List the keywords that the text does not mention."""
    return sorted(set(keywords) - words(text))


def read_question(state: State) -> State:
    question = state["messages"][-1]
    keywords = sorted(words(question.text) - FILLER)
    if not keywords:
        raise ValueError(f"the question {question.text!r} has no word to search for")
    answers = [m.text for m in state["messages"] if m.type == "ai" and m.text != NO_ANSWER]
    known: list[str] = [text for text in answers if not lacks(text, keywords)]
    return {"keywords": keywords, "answer_id": f"re-{question.id}", "candidates": known, "tries": 0}


def search(state: State) -> State:
    candidates = [
        f"{path.name}:{number}: {line.strip()}"
        for path in sorted(REPO.glob("*.py"))
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)
        if line.strip().startswith(PLACES[state["tries"]]) and words(line) & set(state["keywords"])
    ]
    return {"candidates": candidates, "tries": state["tries"] + 1}


def answer(state: State) -> State:
    best = min(state["candidates"], key=lambda c: len(lacks(c, state["keywords"])), default="")
    # Every try uses one id, so add_messages replaces the last draft instead of appending.
    return {"messages": [AIMessage(best, id=state["answer_id"])]}


def check(state: State) -> State:
    return {"missing": lacks(state["messages"][-1].text, state["keywords"])}


def give_up(state: State) -> State:
    return {"messages": [AIMessage(NO_ANSWER, id=state["answer_id"])]}


def needs_search(state: State) -> Literal["search", "answer"]:
    return "answer" if state["candidates"] else "search"


def verdict(state: State) -> Literal["good", "retry", "out of tries"]:
    if not state["missing"]:
        return "good"
    return "retry" if state["tries"] < MAX_TRIES else "out of tries"


def build_graph() -> CompiledStateGraph:
    builder = StateGraph(State)
    builder.add_node("read_question", read_question)
    builder.add_node("search", search)
    builder.add_node("answer", answer)
    builder.add_node("check", check)
    builder.add_node("give_up", give_up)
    builder.set_entry_point("read_question")  # the same as add_edge(START, "read_question")
    builder.add_conditional_edges("read_question", needs_search)
    builder.add_edge("search", "answer")
    builder.add_edge("answer", "check")
    builder.add_conditional_edges(
        "check", verdict, {"good": END, "retry": "search", "out of tries": "give_up"}
    )
    builder.add_edge("give_up", END)
    return builder.compile()


def main() -> None:
    graph = build_graph()

    # 1. invoke returns the final state. The first search is enough here.
    question = "Where do we save an order?"
    result = graph.invoke({"messages": [question]})
    print(f"1. invoke: {question}")
    print(f"   searches {result['tries']}, answer: {result['messages'][-1].text}")

    # 2. stream yields each node's update as it comes. The first answer fails its check.
    question = "When is an order delivered free?"
    print(f"2. stream: {question}")
    for event in graph.stream({"messages": [question]}):
        for node, update in event.items():
            match node:
                case "read_question":
                    print(f"   {node}: keywords {update['keywords']}")
                case "search":
                    print(f"   {node}: try {update['tries']}, lines {len(update['candidates'])}")
                case "answer" | "give_up":
                    print(f"   {node}: {update['messages'][0].text}")
                case "check":
                    print(f"   {node}: missing {update['missing']}")

    # 3. No line passes the check, so the counter ends the loop. The history of case 1 goes in.
    question = "How do we refund an order?"
    result = graph.invoke({"messages": [*result["messages"], question]})
    print(f"3. giving up: {question}")
    print(f"   searches {result['tries']}, answer: {result['messages'][-1].text}")

    # 4. The history already holds the answer, so the search is skipped.
    question = "Where is save_order?"
    result = graph.invoke({"messages": [*result["messages"], question]})
    print(f"4. no search: {question}")
    print(f"   searches {result['tries']}, answer: {result['messages'][-1].text}")

    # 5. Strings became messages, and no rejected draft is left.
    print("5. the history of cases 1, 3 and 4")
    for message in result["messages"]:
        print(f"   {message.type}: {message.text}")


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):  # in a notebook it is not
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # the same bytes on Windows
    main()
