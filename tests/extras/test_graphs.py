"""Examples 06 to 08 on other input than their own, and the graphs that Studio opens."""

import inspect
import json
import runpy
from types import SimpleNamespace

import pytest

from support import ROOT

EXTRAS = ROOT / "lesson_03" / "extras"
STUDIO = json.loads((ROOT / "langgraph.json").read_text(encoding="utf-8"))


def load(script):
    return SimpleNamespace(**runpy.run_path(str(EXTRAS / script)))


@pytest.mark.parametrize(
    ("question", "tries", "answer"),
    [
        ("Where is find_order?", 1, "db.py:13: def find_order"),
        ("Which order is free?", 2, "config.py:5: # An order"),
        ("What is the delivery fee?", 3, "config.py:3: DELIVERY_FEE = 300"),
        ("How do we cancel an order?", 3, "I could not find that."),
        ("Where is the giraffe?", 3, "I could not find that."),
    ],
)
def test_the_loop_searches_until_an_answer_passes(question, tries, answer):
    result = load("06_loop.py").build_graph().invoke({"messages": [question]})
    assert result["tries"] == tries
    _, only_reply = result["messages"]
    assert only_reply.text.startswith(answer)


def test_giving_up_is_not_remembered_as_an_answer():
    graph = load("06_loop.py").build_graph()
    history = graph.invoke({"messages": ["Where is the giraffe?"]})["messages"]
    result = graph.invoke({"messages": [*history, "Where do we find?"]})
    assert result["messages"][-1].text.startswith("db.py:13: def find_order")


def test_a_question_with_no_keyword_is_refused():
    with pytest.raises(ValueError, match="no word to search for"):
        load("06_loop.py").build_graph().invoke({"messages": ["What is the?"]})


def test_the_reducers_order_real_counts(tmp_path):
    (tmp_path / "one.py").write_text("import a\nimport b\ndef f(): ...\n")
    example = load("07_reducers.py")
    start = {"root": str(tmp_path)}
    by_reducer = example.build_fan_out(example.Sorting).invoke(start)
    assert by_reducer["card"] == "functions 1, imports 2, lines 3"
    by_sink = example.build_with_sink().invoke(start)
    assert (by_sink["card"], by_sink["pending"]) == ("lines 3, functions 1, imports 2", [])
    not_cleared = example.build_staging(example.merge_without_overwrite).invoke(start)
    assert not_cleared["pending"] == [("functions", 1), ("imports", 2)]


def test_the_subgraphs_report_on_the_logs_they_are_given():
    logs = [
        {"question": "Tea  or coffee?", "answer": "Yes.", "grade": 2},
        {"question": "", "answer": "What?", "grade": 1},
        {"question": "Coffee, please", "answer": "Here.", "grade": 3},
        {"question": "More coffee, less tea", "answer": "No."},
    ]
    result = load("08_subgraphs.py").build_graph().invoke({"raw_logs": logs})
    assert result["failure_report"] == "1 of 2 graded answers failed: ['Tea or coffee?']"
    assert result["question_report"] == "3 questions, mostly about coffee (3), tea (2)"


@pytest.mark.parametrize("entry", STUDIO["graphs"].values(), ids=STUDIO["graphs"])
def test_each_studio_entry_loads(entry, monkeypatch):
    for folder in STUDIO["dependencies"]:
        monkeypatch.syspath_prepend(ROOT / folder)
    path, name = entry.split(":")
    factory = runpy.run_path(str(ROOT / path))[name]
    # Studio passes its config to a factory's first parameter, even an optional one.
    assert not inspect.signature(factory).parameters
    graph = factory()
    assert graph.checkpointer is None  # Studio refuses a graph that brings its own
    assert graph.get_input_jsonschema()["properties"]  # what Studio makes its input form from


def test_studio_lists_every_extra():
    assert {script.stem for script in EXTRAS.glob("[0-9][0-9]_*.py")} <= set(STUDIO["graphs"])
