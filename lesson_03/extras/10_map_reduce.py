"""How do you fan out over a list that a model makes up?

Map: a model names three subjects, and a Send per subject writes a joke. Reduce: a last node
picks the best. Structured output turns each reply into data that the graph can route on.
"""

import io
import operator
import sys
from typing import Annotated, Any

from langchain_core.language_models import BaseChatModel
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Send
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

import chat_model
from chat_model import ServiceError, ask, printable

# What the model must reply. Without bounds, a small model writes until its tokens run out.


class Subjects(BaseModel):
    subjects: list[Annotated[str, Field(min_length=1, max_length=60)]] = Field(
        min_length=3, max_length=3
    )


class Joke(BaseModel):
    joke: str = Field(min_length=1, max_length=300)


class Choice(BaseModel):
    number: int = Field(ge=1, le=3)  # unchecked, 0 would pick jokes[-1] without a word


class State(TypedDict, total=False):
    topic: str
    subjects: list[str]
    jokes: Annotated[list[str], operator.add]  # in the order of the Sends, whoever finishes first
    best: str


class JokeTask(TypedDict):
    subject: str


def subjects_prompt(topic: str) -> str:
    return f"Name three different subjects, of a few words each, within this topic: {topic}"


def joke_prompt(subject: str) -> str:
    return f"Write a short, friendly joke about this subject: {subject}"


def choice_prompt(jokes: list[str]) -> str:
    numbered = "\n".join(f"{number}. {joke}" for number, joke in enumerate(jokes, start=1))
    return f"Give the number of the funniest joke.\n\n{numbered}"


def send_each_subject(state: State) -> list[Send]:
    return [Send("write_joke", {"subject": subject}) for subject in state["subjects"]]


def build_graph(model: BaseChatModel) -> CompiledStateGraph:
    def fill(schema: type[BaseModel], prompt: str) -> Any:
        reply = ask(model.with_structured_output(schema), prompt)
        if reply is None:  # the client's way to say that the model called a tool instead
            raise ServiceError("the model's reply is empty")
        return reply

    def name_subjects(state: State) -> State:
        return {"subjects": fill(Subjects, subjects_prompt(state["topic"])).subjects}

    def write_joke(state: JokeTask) -> State:
        return {"jokes": [fill(Joke, joke_prompt(state["subject"])).joke]}

    def pick_best(state: State) -> State:
        choice = fill(Choice, choice_prompt(state["jokes"]))
        return {"best": state["jokes"][choice.number - 1]}

    builder = StateGraph(State)
    builder.add_node("name_subjects", name_subjects)
    builder.add_node("write_joke", write_joke, input_schema=JokeTask)
    builder.add_node("pick_best", pick_best)
    builder.add_edge(START, "name_subjects")
    builder.add_conditional_edges("name_subjects", send_each_subject, ["write_joke"])
    builder.add_edge("write_joke", "pick_best")
    builder.add_edge("pick_best", END)
    return builder.compile()


# The script, for a run with no keys.

TOPIC = "graphs"
JOKES = {
    "loops": "My loop promised to stop after one more try. That was 10,000 tries ago.",
    "reducers": "Two nodes fought over a key. The reducer said: you both have a point, I'll add.",
    "deferred nodes": "The deferred node is never late. It just lets everyone else go first.",
}


def build_scripted() -> CompiledStateGraph:
    replies: dict[str, BaseModel] = {
        subjects_prompt(TOPIC): Subjects(subjects=list(JOKES)),
        **{joke_prompt(subject): Joke(joke=joke) for subject, joke in JOKES.items()},
        choice_prompt(list(JOKES.values())): Choice(number=3),
    }
    as_json = {prompt: reply.model_dump_json() for prompt, reply in replies.items()}
    return build_graph(chat_model.ScriptedModel(replies=as_json))


def tell_jokes(topic: str, live: bool) -> None:
    if live:
        graph = build_graph(chat_model.live_model())
    else:
        graph = build_scripted()
        print(chat_model.SCRIPTED_NOTICE)

    # Updates stream in as tasks finish. Live, the jokes race; scripted, they take turns,
    # so that every run prints the same.
    print("topic:", topic)
    for event in graph.stream({"topic": topic}, {"max_concurrency": 3 if live else 1}):
        if update := event.get("name_subjects"):
            print("name_subjects:", update["subjects"], flush=True)
        if update := event.get("write_joke"):
            print("write_joke:", printable(update["jokes"][0]), flush=True)
        if update := event.get("pick_best"):
            print("pick_best:", printable(update["best"]))


def main() -> None:
    topic, live = chat_model.read_arguments("TOPIC", TOPIC)
    try:
        tell_jokes(topic, live)
    except ServiceError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):  # in a notebook it is not
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # the same bytes on Windows
    main()
