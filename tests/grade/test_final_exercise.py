"""lesson_03/checks.py, on right and wrong answers."""

import os
import shutil

import pytest

from grade.answers import CARD, NO_DEFER, RIGHT, WRONG
from lessonkit.grade import report
from lessonkit.terminal import as_block
from support import ROOT, altered, graded, one_line, write

LESSON, SOLUTION = ROOT / "lesson_03", ROOT / "lesson_03/solution.py"
STYLES = sorted((ROOT / "tests/grade/right_answers").glob("*.py"))


@pytest.fixture(scope="module")
def grades(grader, tmp_path_factory):
    folder = tmp_path_factory.mktemp("answers")
    edits = RIGHT | {name: changes for name, (_, changes) in WRONG.items()}
    files = {
        name: altered(folder / f"{n}.py", SOLUTION, *edits[name]) for n, name in enumerate(edits)
    }
    files |= {path.stem: path for path in STYLES}
    return dict(zip(files, graded(grader, LESSON, *files.values()), strict=True))


def told(grader, tmp_path, *changes):
    (grade,) = graded(grader, LESSON, altered(tmp_path / "answer.py", SOLUTION, *changes))
    return grade, one_line(as_block(report.checklist(grade, 200)))


@pytest.mark.parametrize("name", [*RIGHT, *(path.stem for path in STYLES)])
def test_a_right_answer_passes(grades, name):
    assert grades[name].passed, report.headline(grades[name])


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_answer_fails_where_it_is_wrong(grades, name):
    marks = {mark.name: mark for mark in grades[name].marks}
    assert marks[f"check_{WRONG[name][0]}"].status in ("failed", "untried")
    assert all(mark.status != "broken" for mark in marks.values())
    assert grades[name].first.hint


def test_a_failure_leads_with_one_thing_to_fix_and_keeps_the_answer_to_itself(grader, tmp_path):
    _, text = told(grader, tmp_path, NO_DEFER)
    assert text.startswith("Fix this first. Wanted requirement 5")
    for part in (
        "ran twice",
        "without waiting",
        'add_node("make_card", make_card)',
        '"Joins and defer"',
    ):
        assert text.count(part) == 1
    assert "defer=True" not in text


def test_a_gap_gets_a_next_step_not_ten_errors(grader, tmp_path):
    gap = ("    total = ", '    raise NotImplementedError("Add up the lines.")\n    total = ')
    grade, text = told(grader, tmp_path, gap)
    assert not grade.passed
    assert "To do Add up the lines." in text and "✗" not in text


def test_a_crash_comes_first_with_its_line_and_is_shown_once(grader, tmp_path):
    no_reducer = ("Annotated[list[str], operator.add]", "list[str]")
    grade, text = told(grader, tmp_path, ("import Command, Send", "import Command"), no_reducer)
    assert text.startswith("Fix this first. Happened It crashed: NameError: name 'Send'")
    assert "sends = [Send(" in grade.first.place["code"]
    assert text.count("NameError") == 1 and "·" in text


def test_a_crash_keeps_its_own_hint_beside_a_trap_that_has_no_part_in_it(grader, tmp_path):
    stray = ('"findings": [f"{len(state[', '"fidings": [f"{len(state[')
    _, text = told(grader, tmp_path, stray, (CARD, "[crad]"))
    assert "it was dropped" in text and "Hint Is that name imported" in text


def test_missing_reducers_come_before_the_crash_that_they_cause(grader, tmp_path):
    _, text = told(grader, tmp_path, ("Annotated[list[str], operator.add]", "list[str]"))
    assert text.startswith("Fix this first. Wanted requirement 1")


def test_a_string_written_to_cards_is_blamed_on_its_line(grader, tmp_path):
    grade, text = told(grader, tmp_path, (CARD, '"a card"'))
    assert grade.first.place["code"] == 'return {"cards": "a card"}'
    assert "make_card wrote cards='a card'" in text and "Wanted" not in text


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (('"scan_file"', '"scan"'), "no node named scan_file"),
        (('"make_card"', '"card"'), "no node named make_card"),
        (("def build_graph", "def build"), "no function build_graph"),
        (("builder.compile()", "builder"), "not compiled"),
        (("return builder.compile()", "builder.compile()"), "returned None"),
        (('"make_card", END', '"make_card", "collect_files"'), "still going"),
    ],
)
def test_one_mistake_that_stops_every_check_is_shown_once(grader, tmp_path, change, complaint):
    grade, text = told(grader, tmp_path, change)
    assert (text.count(complaint), text.count("✗")) == (1, 1)
    assert not grade.passed


def test_the_model_answer_cannot_be_imported(grader, copy):
    answer = write(copy / "lesson_03/exercise.py", "from solution import build_graph")
    (grade,) = graded(grader, copy / "lesson_03", answer)
    assert grade.score == 0 and "without the model answer" in grade.first.hint


def test_grading_does_not_depend_on_the_students_mini_repo(grader, copy):
    fixture, solution = copy / "mini_repo", copy / "lesson_03/solution.py"
    vandal = altered(
        copy / "lesson_03/vandal.py",
        solution,
        ("def length", "import shutil\nshutil.rmtree(REPO)\ndef length"),
    )
    graded(grader, copy / "lesson_03", vandal)
    assert len(list(fixture.glob("*.py"))) == 4
    write(fixture / ".ipynb_checkpoints/app-checkpoint.py", "x")
    (fixture / "db.py").unlink()
    (fixture / "odd.py").write_bytes(b"\xff")
    if hasattr(os, "fork"):
        (fixture / "#app.py").symlink_to("nowhere")
    assert graded(grader, copy / "lesson_03", solution)[0].passed
    shutil.rmtree(fixture)
    assert graded(grader, copy / "lesson_03", solution)[0].passed
