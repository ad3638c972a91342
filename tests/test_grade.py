import json
import re
import shutil

import pytest

from lessonkit.grade import grade
from lessonkit.views import grade as view
from lessonkit.views.terminal import as_block
from support import ROOT, edit, lesson, watching, write

ANSWERS = sorted((ROOT / "tests/answers").glob("*/*.py"))
FIXTURE = ROOT / "mini_repo"
SOLUTION = (ROOT / "lesson_03/solution.py").read_text(encoding="utf-8")
CARD = '["\\n".join(state["findings"]) or "nothing to report"]'
FINDING = """f"{state['name']}: {length(state['root'], state['name'])} lines\""""


@pytest.fixture(scope="module")
def grades(runner):
    return {result.file: result for result in grade(ANSWERS, FIXTURE, runner)}


def failed(result):
    return [mark.rule.name for mark in result.marks if mark.status == "failed"]


def altered(folder, *changes, name="answer.py"):
    """Write the model answer with each (old, new) replaced."""
    path = write(folder / name, SOLUTION)
    for old, new in changes:
        edit(path, old, new)
    return path


@pytest.mark.parametrize("answer", ANSWERS, ids=lambda path: path.stem)
def test_right_answers_pass_and_wrong_ones_fail_where_they_are_wrong(grades, answer):
    broken = re.search(r"WRONG, breaks .*?((?:requirement|check) \d)", answer.read_text("utf-8"))
    assert grades[answer].passed == (answer.parent.name == "right")
    assert not broken or broken[1] in failed(grades[answer])


@pytest.mark.parametrize(
    ("changes", "first"),
    [
        ([], None),
        (
            [("def scan_file", "async def scan_file"), ("def make_card", "async def make_card")],
            None,
        ),
        (
            [
                ("builder.compile()", "builder.compile(InMemorySaver())"),
                ("import sys", "import sys\nfrom langgraph.checkpoint.memory import InMemorySaver"),
            ],
            None,
        ),
        ([(CARD, "[f\"{__import__('uuid').uuid4().hex} {state['findings']}\"]")], None),
        (
            [
                ("import sys", "import sys\nprint('{noise')"),
                ('if __name__ == "__main__":', "if True:"),
            ],
            None,
        ),
        ([('return {"findings": [f"{total}', 'return {"findings": ["done", f"{total}')], None),
        ([(CARD, "[__import__('uuid').uuid4().hex]")], "requirement 5"),
        ([(CARD, '[str(state["findings"][:10])]')], "requirement 5"),
        ([(CARD, 'state["findings"] or ["nothing"]')], "requirement 5"),
        ([(FINDING, "f\"{state['name']} {__import__('uuid').uuid4().hex}\"")], "requirement 4"),
        (
            [
                (
                    FINDING,
                    "str(sum(p.stat().st_size for p in Path(state['root']).glob('*.py')))",
                )
            ],
            "requirement 4",
        ),
        ([('{"root": state["root"], "name": name}', '{"name": name}')], "requirement 4"),
        ([('glob("*.py")', 'glob("*")')], "requirement 2"),
        ([('START, "collect_files"', 'START, "count_files"')], "requirement 2"),
        ([('"scan_file"', '"scan"')], "requirement 4"),
        ([('"make_card"', '"card"')], "requirement 5"),
        ([('Path(state["root"]).glob', "REPO.glob")], "requirement 2"),
        ([('goto="make_card"', 'goto="make_crad"')], "requirement 2"),
        (
            [("{len(state['files'])} files", "4 files"), ("{total} lines in all", "44 lines")],
            "requirement 3",
        ),
        ([('builder.add_edge("count_lines", "make_card")', "pass")], "requirement 3"),
        (
            [('[f"{total} lines in all"]', '[*state["findings"], f"{total} lines"]')],
            "requirement 1",
        ),
    ],
)
def test_variations_of_the_solution(runner, tmp_path, changes, first):
    (result,) = grade([altered(tmp_path, *changes)], FIXTURE, runner)
    assert result.passed == (first is None)
    assert next(iter(failed(result)), None) == first


def test_a_failure_leads_with_one_thing_to_fix_and_keeps_the_answer_to_itself(grades):
    text = as_block(view.checklist(grades[ROOT / "tests/answers/wrong/w01_no_defer.py"], 200))
    lead = text.partition("\n\n")[0]
    assert lead.startswith("Fix this first: requirement 5.")
    for part in ("Expected", "ran twice", "without waiting", 'See "Joins and defer"'):
        assert part in lead
    assert "defer=True" not in text


def test_a_gap_gets_a_next_step_not_ten_errors(runner, tmp_path):
    gap = ("    total = ", '    raise NotImplementedError("Add up the lines.")\n    total = ')
    (result,) = grade([altered(tmp_path, gap)], FIXTURE, runner)
    text = as_block(view.checklist(result, 80))
    assert not result.passed
    assert "To do     Add up the lines." in text and "✗" not in text


def test_each_messy_file_gets_its_own_clear_result(tmp_path):
    messy = {
        "syntax error": ("import sys", "import sys\ndef ("),
        "called sys.exit()": ("import sys", "import sys\nsys.exit()"),
        "the run called sys.exit()": ("    total = ", "    sys.exit()\n    total = "),
        "called input()": ("import sys", "import sys\ninput('name?')"),
        "timed out": ("    total = ", "    while True: pass\n    total = "),
        "MB of output": ("import sys", "import sys\nwhile True: print('x' * 9999)"),
        "ended the process": ("import sys", "import os\nos._exit(0)"),
        "no function build_graph": ("def build_graph", "def build"),
        "not compiled": ("builder.compile()", "builder"),
        "returned None": ("return builder.compile()", "builder.compile()"),
        "still going": ('"make_card", END', '"make_card", "collect_files"'),
        "": ("import sys", "import sys"),
    }
    files = [altered(tmp_path, change, name=f"{n}.py") for n, change in enumerate(messy.values())]
    result = lesson("grade", "--json", "--timeout", "8", *files)
    assert (result.returncode, result.stderr) == (1, "")
    results = json.loads(result.stdout)["results"]
    assert [entry["file"] for entry in results] == list(map(str, files))
    for expected, entry in zip(messy, results, strict=True):
        assert entry["passed"] == (not expected)
        assert len(entry["checks"]) == 10
        assert expected in " ".join(check["happened"] for check in entry["checks"])
        assert all(check["hint"] for check in entry["checks"] if not check["passed"])
    assert results[0]["first"].startswith("line 5: ")


def test_an_answer_works_on_a_copy_of_the_fixture(copy, runner):
    vandal = ("def length", "import shutil\nshutil.rmtree(REPO)\ndef length")
    first = altered(copy / "lesson_03", vandal)
    results = grade([first, copy / "lesson_03/solution.py"], copy / "mini_repo", runner)
    assert [result.passed for result in results] == [False, True]
    assert len(list((copy / "mini_repo").glob("*.py"))) == 4


def test_a_class_gets_one_table_also_without_fork(tmp_path):
    saved = altered(tmp_path, name="Ёлкина Аня.py")
    saved.write_bytes(b"\xef\xbb\xbf" + saved.read_bytes().replace(b"\n", b"\r\n"))
    altered(tmp_path, (", defer=True", ""), name="random.py")
    lines = lesson("grade", tmp_path, LESSON_NO_FORK="1").stdout.splitlines()
    assert lines[2].startswith("random.py      ✓ ✓ ✓ ✓ ✗")
    assert lines[-3] == "Ёлкина Аня.py  ✓ ✓ ✓ ✓ ✓    ✓ ✓ ✓ ✓ ✓"
    assert lines[-1].startswith("1 of 2 answers passed")


def test_watch_grades_the_exercise_on_each_save(copy):
    exercise = altered(copy / "lesson_03", (", defer=True", ""), name="exercise.py")
    with watching("grade", cwd=copy) as verdict_with:
        assert "8 of 10" in verdict_with("Fix this first")
        shutil.copyfile(copy / "lesson_03/solution.py", exercise)
        assert "✗" not in verdict_with("Well done")
