"""How do you search two sources, when either may fail?

Two nodes search in one step, a reducer gathers their hits, and a model answers from them.
A node that raises ends the run, so each search writes its failure to the state instead.
"""

import io
import operator
import os
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import httpx
from langchain_core.language_models import BaseChatModel
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from pydantic import BaseModel
from typing_extensions import TypedDict

import chat_model
from chat_model import ServiceError, ask, printable, quote, setting


class Hit(BaseModel):
    title: str
    url: str
    text: str


class State(TypedDict, total=False):
    question: str
    hits: Annotated[list[Hit], operator.add]
    problems: Annotated[list[str], operator.add]
    answer: str


Search = Callable[[str], list[Hit]]


@dataclass
class SearchNode:
    source: str
    search: Search

    def __call__(self, state: State) -> State:
        try:
            hits = self.search(state["question"])
        except ServiceError as error:
            return {"problems": [f"{self.source}: {error}"]}
        return {"hits": hits} if hits else {"problems": [f"{self.source}: nothing found"]}


def write_prompt(question: str, hits: list[Hit]) -> str:
    sources = "\n".join(f"[{n}] {hit.title}: {hit.text[:1000]}" for n, hit in enumerate(hits, 1))
    return (
        "Answer in two sentences, from these sources only. Cite them by number, as in [1].\n\n"
        f"{sources}\n\nQuestion: {question}"
    )


def build_graph(model: BaseChatModel, wikipedia: Search, web: Search) -> CompiledStateGraph:
    def answer(state: State) -> State:
        if not state["hits"]:
            return {}  # with no sources, the model could only make something up
        reply = ask(model, write_prompt(state["question"], state["hits"]))
        was_cut = chat_model.says_cut_off(reply.response_metadata)
        if not reply.text.strip():
            raise ServiceError(chat_model.CUT_OFF if was_cut else "the model's reply is empty")
        if was_cut:
            return {"answer": reply.text, "problems": ["the answer was cut at the token limit"]}
        return {"answer": reply.text}

    builder = StateGraph(State)
    builder.add_node("search_wikipedia", SearchNode("Wikipedia", wikipedia))
    builder.add_node("search_web", SearchNode("Tavily", web))
    builder.add_node("answer", answer)
    builder.add_edge(START, "search_wikipedia")
    builder.add_edge(START, "search_web")
    builder.add_edge(["search_wikipedia", "search_web"], "answer")
    builder.add_edge("answer", END)
    return builder.compile()


# The real searches, for --live.

TIMEOUT = 15  # seconds that a search may stay silent
REFUSALS = {
    401: "the key was refused",
    429: "the rate limit is used up; try again later",
    432: "the plan's limit is used up",
}


def fetch(
    method: Literal["GET", "POST"], url: str, read: Callable[[Any], list[Hit]], **request: Any
) -> list[Hit]:
    """Make one request, and read hits from its JSON. Any failure is a ServiceError."""
    try:
        response = httpx.request(method, url, timeout=TIMEOUT, **request)
    except httpx.TimeoutException:
        raise ServiceError("no reply in time") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise ServiceError(f"cannot reach the server: {quote(error)}") from None
    if not response.is_success:
        why = REFUSALS.get(response.status_code) or quote(response.text) or "no reason given"
        raise ServiceError(f"{why} (HTTP {response.status_code})")
    try:
        return read(response.json())
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ServiceError(f"the reply is malformed: {quote(response.text)}") from None


def search_wikipedia(question: str) -> list[Hit]:
    def read(reply: Any) -> list[Hit]:
        if "error" in reply:  # MediaWiki sends its errors with HTTP 200
            raise ServiceError(quote(reply["error"]["info"]))
        pages = sorted(reply.get("query", {}).get("pages", []), key=lambda page: page["index"])
        return [Hit(title=p["title"], url=p["fullurl"], text=p["extract"]) for p in pages]

    contact = setting("WIKIPEDIA_CONTACT", "your email or site, which Wikimedia asks of scripts")
    query = {
        "action": "query",
        "format": "json",
        "formatversion": 2,
        "generator": "search",
        # These signs, and a capital NOT or OR, would be read as search operators.
        "gsrsearch": " ".join(re.sub(r'["*?~!:\\|&-]', " ", question).lower().split()),
        "gsrlimit": 2,
        "prop": "extracts|info",
        "exintro": 1,
        "explaintext": 1,
        "inprop": "url",
    }
    url = os.environ.get("WIKIPEDIA_API_URL") or "https://en.wikipedia.org/w/api.php"
    headers = {"User-Agent": f"langgraph-lesson/1.0 ({contact})"}
    return fetch("GET", url, read, params=query, headers=headers)


def search_tavily(question: str) -> list[Hit]:
    def read(reply: Any) -> list[Hit]:
        return [Hit(title=r["title"], url=r["url"], text=r["content"]) for r in reply["results"]]

    headers = {"Authorization": f"Bearer {setting('TAVILY_API_KEY', 'a key from tavily.com')}"}
    url = (os.environ.get("TAVILY_BASE_URL") or "https://api.tavily.com").rstrip("/") + "/search"
    return fetch("POST", url, read, json={"query": question, "max_results": 2}, headers=headers)


# The script, for a run with no keys. Its pages are made up.

QUESTION = "What is MapReduce?"
WEB_HIT = Hit(
    title="Counting words on many machines",
    url="https://blog.example/counting-words",
    text="Map tasks share nothing, so they can run at the same time.",
)
WIKI_HIT = Hit(
    title="MapReduce",
    url="https://wiki.example/MapReduce",
    text="MapReduce maps a function over pieces of data, then reduces the results to one.",
)
REPLIES = {
    write_prompt(QUESTION, [WEB_HIT, WIKI_HIT]): (
        "It maps over pieces of data and merges the results [2]. The maps run in parallel [1]."
    ),
    write_prompt(QUESTION, [WIKI_HIT]): "It maps over pieces of data and merges the results [1].",
}


def rate_limited(question: str) -> list[Hit]:
    raise ServiceError(REFUSALS[429])


def build_scripted() -> CompiledStateGraph:
    model = chat_model.ScriptedModel(replies=REPLIES)
    return build_graph(model, lambda question: [WIKI_HIT], lambda question: [WEB_HIT])


def research(graph: CompiledStateGraph, question: str) -> None:
    result = graph.invoke({"question": question})
    for problem in result["problems"]:
        print("   problem:", problem)
    if "answer" not in result:
        raise ServiceError("neither search gave a source, so the model was not asked")
    print("   answer:", printable(result["answer"]))
    for number, hit in enumerate(result["hits"], start=1):
        print(f"   [{number}]", printable(f"{hit.title}, {hit.url}"))


def main() -> None:
    question, live = chat_model.read_arguments("QUESTION", QUESTION)
    if live:
        try:
            graph = build_graph(chat_model.live_model(), search_wikipedia, search_tavily)
            print(question)
            research(graph, question)
        except ServiceError as error:
            sys.exit(f"error: {error}")
        return

    # 1. Both searches run in the first step. Their hits land in order of node name.
    print(chat_model.SCRIPTED_NOTICE)
    print("1. both sources:", question)
    research(build_scripted(), question)

    # 2. One search fails, and the answer rests on the other.
    print("2. one source fails:", question)
    model = chat_model.ScriptedModel(replies=REPLIES)
    research(build_graph(model, lambda question: [WIKI_HIT], rate_limited), question)


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):  # in a notebook it is not
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # the same bytes on Windows
    main()
