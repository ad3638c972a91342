"""The contract of checks.py, on an instructor's own small exercise."""

import json
import os

import pytest

from lessonkit.errors import Problem
from lessonkit.grade import report
from lessonkit.words import speaking
from support import PRELUDE, altered, edit, graded, lesson, watching, write

SOLUTION = f"""{PRELUDE}
def greet(state):
    return {{"value": "Hello, " + state["value"]}}

def build_graph():
    return StateGraph(State).add_node(greet).add_edge(START, "greet").compile()
"""
CHECKS = '''\
from lessonkit import Hint, explain

def check_greets(answer):
    """The graph greets by name."""
    result = answer.build_graph().invoke({"value": "Ada"})
    assert result["value"] == "Hello, Ada", "Which key does the node write?"

def check_one_step(answer):
    """It takes one step."""
    with explain() as seen:
        answer.build_graph().invoke({"value": "Bob"})
    assert len(seen.steps) == 1, Hint("Why {n}?", "Steps: {n}.", node="greet", n=len(seen.steps))
'''


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path.resolve() / "beta курс/lesson_04"
    for name, text in (("checks", CHECKS), ("solution", SOLUTION), ("exercise", SOLUTION)):
        write(folder / f"{name}.py", text)
    return folder


def grade(grader, folder, *changes):
    answer = altered(folder / "exercise.py", folder / "solution.py", *changes)
    return graded(grader, folder, answer)[0]


def test_a_failure_has_its_title_its_hint_and_the_trap_that_was_seen(grader, folder):
    first, second = grade(grader, folder, ('{"value": "H', '{"valeu": "H')).marks
    assert (first.title, first.status, second.status) == (
        "The graph greets by name.",
        "failed",
        "passed",
    )
    assert first.miss.hint == "Which key does the node write?"
    assert [trap["kind"] for trap in first.miss.traps] == ["unknown-update-key"]
    assert (
        first.miss.place["file"] == str(folder / "exercise.py")
        and "valeu" in first.miss.place["code"]
    )


def test_the_course_carries_its_own_russian(grader, folder):
    write(folder / "ru.toml", '"It takes one step." = "Один шаг."\n"Steps: {n}." = "Шагов: {n}."')
    with speaking("ru"):
        mark = grade(
            grader, folder, (".compile()", '.add_node("x", print).add_edge("greet", "x").compile()')
        ).marks[1]
    assert (mark.title, mark.miss.happened, mark.miss.hint) == ("Один шаг.", "Шагов: 2.", "Why 2?")
    assert mark.miss.place["code"] == "def greet(state):"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('result["value"] ==', 'reslut["value"] =='),
        ('result["value"] ==', 'result["text"] =='),
        ('{"value": "Ada"}', '{"log": []}'),
        ("    result = ", "    1 / 0\n    result = "),
        ("Hello, Ada", "Hullo, Ada"),
    ],
)
def test_a_broken_check_is_never_the_students_fault(grader, folder, old, new):
    edit(folder / "checks.py", old, new)
    result = grade(grader, folder, ("def greet", "# mine\ndef greet"))
    assert [mark.status for mark in result.marks] == ["broken", "passed"]
    assert (result.score, result.out_of, result.first) == (1, 1, None)
    assert "checks.py:" in result.marks[0].miss.happened


def test_a_check_that_trips_over_a_wrong_answer_is_not_broken(grader, folder):
    result = grade(grader, folder, ("def build_graph", "def build"))
    assert [mark.status for mark in result.marks] == ["failed", "failed"]
    assert "no attribute 'build_graph'" in result.first.happened


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("def (", "checks are broken"),
        (f"import absent\n{CHECKS}", "checks are broken"),
        ("", "no function"),
    ],
)
def test_checks_that_cannot_be_loaded_stop_the_command(grader, folder, text, complaint):
    write(folder / "checks.py", text)
    with pytest.raises(Problem, match=complaint):
        grade(grader, folder)


def test_an_async_check_can_fail(grader, folder):
    write(folder / "checks.py", "async def check_it(answer):\n    assert answer.GOOD")
    write(folder / "solution.py", "GOOD = True")
    assert not grade(grader, folder, ("True", "False")).passed


def test_each_messy_file_gets_its_own_clear_result(folder):
    node = '    return {"value"'
    messy = {
        "syntax error": ("def greet", "def (\ndef greet"),
        "called sys.exit()": ("def greet", "sys.exit()\ndef greet"),
        "called sys.exit().": (node, f"    sys.exit()\n{node}"),
        "called input()": ("def greet", "input('name?')\ndef greet"),
        "timed out": (node, f"    __import__('time').sleep(600)\n{node}"),
        "MB of output": ("def greet", "while True: print('x' * 9999)\ndef greet"),
        "ended the process": ("def greet", "os._exit(0)\ndef greet"),
        "KeyError: 'OPENAI_API_KEY'": ("def greet", "os.environ['OPENAI_API_KEY']\ndef greet"),
        "": ("def greet", "def greet"),
    }
    files = [
        altered(folder.parent / f"{n}.py", folder / "solution.py", c)
        for n, c in enumerate(messy.values())
    ]
    limit = "1" if hasattr(os, "fork") else "8"
    result = lesson(
        "grade", "--json", "--timeout", limit, *files, cwd=folder, OPENAI_API_KEY="sk-1"
    )
    assert (result.returncode, result.stderr) == (1, "")
    results = json.loads(result.stdout)["results"]
    assert [entry["file"] for entry in results] == list(map(str, files))
    for expected, entry in zip(messy, results, strict=True):
        assert (entry["passed"], len(entry["checks"])) == (not expected, 2)
        assert expected in entry["first"]
        assert all(check["hint"] for check in entry["checks"] if not check["passed"])
    assert results[0]["first"].startswith("line 14: ")


def test_watch_grades_the_working_directorys_exercise_on_each_save(folder):
    write(folder.with_name("lesson_03") / "exercise.py", "")
    edit(folder / "exercise.py", "Hello", "Hi")
    with watching("grade", "--watch", cwd=folder) as verdict_with:
        assert "1 of 2" in verdict_with("Wanted  The graph greets")
        edit(folder / "exercise.py", "Hi", "Hello")
        assert "✗" not in verdict_with("Well done")


def test_a_helper_beside_the_answer_is_found_and_blamed_by_its_own_name(grader, folder, tmp_path):
    write(tmp_path / "ada/words.py", "def hello():\n    return 1 / 0")
    write(tmp_path / "ada/operator.py", "raise SystemExit")
    changes = ('"Hello, "', "words.hello()"), ("def greet", "import words\ndef greet")
    (result,) = graded(
        grader, folder, altered(tmp_path / "ada/exercise.py", folder / "solution.py", *changes)
    )
    assert (result.first.place["file"], result.first.place["line"]) == (
        str(tmp_path / "ada/words.py"),
        2,
    )
    assert report.headline(result).startswith("line 2: It crashed: ZeroDivisionError")
