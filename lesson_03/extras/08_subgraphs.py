"""How do you use a whole graph as a node?

A compiled graph is a node like any other, but its update is its whole final state.
Here a help desk's logs are cleaned, and two subgraphs study them in parallel.
"""

import io
import operator
import re
import sys
from collections import Counter
from typing import Annotated, NotRequired

from langgraph.errors import InvalidUpdateError
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from typing_extensions import TypedDict


class Log(TypedDict):
    question: str
    answer: str
    grade: NotRequired[int]  # 1 to 5; only some answers were graded


RAW_LOGS: list[Log] = [
    {"question": "When is delivery free?", "answer": "From 5000 cents.", "grade": 5},
    {"question": "  How much   is delivery? ", "answer": "It is always free.", "grade": 1},
    {"question": "   ", "answer": "Please ask a question."},
    {"question": "Can I cancel an order?", "answer": "Orders have numbers.", "grade": 2},
    {"question": "Does my order include delivery?", "answer": "Yes, in its total."},
]
PASS_GRADE = 3
FILLER = {"a", "an", "can", "does", "how", "i", "is", "much", "my", "the", "when"}


# A subgraph that shares keys with its parent: it reads logs, and writes failure_report.


class FailureOutput(TypedDict, total=False):
    failure_report: str


class FailureState(FailureOutput, total=False):
    logs: list[Log]
    failures: list[Log]  # the parent has no such key, so it stays inside


def pick_failures(state: FailureState) -> FailureState:
    return {"failures": [log for log in state["logs"] if log.get("grade", PASS_GRADE) < PASS_GRADE]}


def describe_failures(state: FailureState) -> FailureState:
    graded = sum("grade" in log for log in state["logs"])
    worst_first = sorted(state["failures"], key=lambda log: log["grade"])
    questions = [log["question"] for log in worst_first]
    return {"failure_report": f"{len(questions)} of {graded} graded answers failed: {questions}"}


def build_failure_analysis(output: type | None) -> CompiledStateGraph:
    builder = StateGraph(FailureState, output_schema=output)
    builder.add_sequence([pick_failures, describe_failures])  # adds the nodes, and an edge between
    builder.add_edge(START, "pick_failures")
    return builder.compile()


# A subgraph that shares no key with anyone: it knows texts, and has never heard of logs.


class WordState(TypedDict, total=False):
    texts: list[str]
    words: list[str]
    common: list[tuple[str, int]]


def split_words(state: WordState) -> WordState:
    words = re.findall(r"\w+", " ".join(state["texts"]).lower())
    return {"words": [word for word in words if word not in FILLER]}


def rank_words(state: WordState) -> WordState:
    return {"common": Counter(state["words"]).most_common(2)}


def build_word_counter() -> CompiledStateGraph:
    builder = StateGraph(WordState)
    builder.add_sequence([split_words, rank_words])
    builder.add_edge(START, "split_words")
    return builder.compile()


# The second parallel subgraph. It reaches the word counter through a translating node.


class SummaryOutput(TypedDict, total=False):
    question_report: str


class SummaryState(SummaryOutput, total=False):
    logs: list[Log]
    topics: list[tuple[str, int]]


def write_report(state: SummaryState) -> SummaryState:
    topics = ", ".join(f"{word} ({count})" for word, count in state["topics"])
    return {"question_report": f"{len(state['logs'])} questions, mostly about {topics}"}


def build_question_summary(output: type | None) -> CompiledStateGraph:
    word_counter = build_word_counter()

    def find_topics(state: SummaryState) -> SummaryState:
        texts = [log["question"] for log in state["logs"]]  # our keys to its keys
        return {"topics": word_counter.invoke({"texts": texts})["common"]}  # and back

    builder = StateGraph(SummaryState, output_schema=output)
    builder.add_sequence([find_topics, write_report])
    builder.add_edge(START, "find_topics")
    return builder.compile()


# The parent, with and without a reducer on logs.


class Desk(FailureOutput, SummaryOutput, total=False):
    raw_logs: list[Log]


class State(Desk, total=False):
    logs: list[Log]


class StateWithReducer(Desk, total=False):
    logs: Annotated[list[Log], operator.add]


def clean_logs(state: Desk) -> State:
    tidy: list[Log] = [
        {**log, "question": " ".join(log["question"].split())} for log in state["raw_logs"]
    ]
    return {"logs": [log for log in tidy if log["question"]]}


def build_parent(
    schema: type, failure_output: type | None = None, summary_output: type | None = None
) -> CompiledStateGraph:
    builder: StateGraph = StateGraph(schema)
    builder.add_node("clean_logs", clean_logs)
    builder.add_node("analyse_failures", build_failure_analysis(failure_output))
    builder.add_node("summarise_questions", build_question_summary(summary_output))
    builder.add_edge(START, "clean_logs")
    builder.add_edge("clean_logs", "analyse_failures")
    builder.add_edge("clean_logs", "summarise_questions")
    return builder.compile()


def build_graph() -> CompiledStateGraph:
    return build_parent(State, FailureOutput, SummaryOutput)


def main() -> None:
    start = {"raw_logs": RAW_LOGS}

    # 1. Neither subgraph changes logs, but both hand it back, in the same step.
    try:
        build_parent(State).invoke(start)
    except InvalidUpdateError as error:
        print("1. no output schemas:", type(error).__name__)
        print("  ", str(error).splitlines()[0])

    # 2. A reducer silences the error, and adds both copies to the original.
    cleaned = len(clean_logs({"raw_logs": RAW_LOGS})["logs"])
    result = build_parent(StateWithReducer).invoke(start)
    print(f"2. a reducer on logs: {cleaned} cleaned, {len(result['logs'])} at the end")

    # 3. With an output schema, each subgraph hands back only its report.
    result = build_graph().invoke(start)
    print(f"3. output schemas: {cleaned} cleaned, {len(result['logs'])} at the end")
    print("  ", result["failure_report"])
    print("  ", result["question_report"])

    # 4. The translating node keeps the word counter's keys out of the graphs around it.
    print("4. keys of the word counter:", sorted(build_word_counter().invoke({"texts": ["hi"]})))
    print("   keys of the parent:", sorted(result))

    # 5. xray says how many levels of subgraphs a drawing opens.
    print("5. nodes in the drawing")
    for depth in (0, 1, 2):
        names = [name.split(":")[-1] for name in build_graph().get_graph(xray=depth).nodes]
        print(f"   xray={depth}:", ", ".join(sorted(n for n in names if not n.startswith("__"))))


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):  # in a notebook it is not
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # the same bytes on Windows
    main()
