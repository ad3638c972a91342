"""Each solution passes, each starter fails for its own reason, and other answers are judged rightly."""

import pytest

from lessonkit.course import Course
from lessonkit.grade import report
from lessonkit.grade.exercise import Exercise
from lessonkit.grade.submissions import one_file
from lessonkit.run.runner import Job
from lessonkit.terminal import as_block
from support import ROOT, altered, one_line

COURSE = Course(ROOT)
DRILLS = ROOT / "lesson_03/drills"
REASONS = {
    "00_first_edge": "node-unreachable",
    "01_router": "gap",
    "02_path_map": "unknown-destination",
    "03_reducer": "concurrent-write",
    "04_command": "gap",
    "05_extra_edge": "command-plus-static-edge",
    "06_drawing": "edge-missing-from-drawing",
    "07_fan_out": "gap",
    "08_empty_fan_out": "empty-fan-out",
    "09_join_twice": "join-runs-twice",
    "10_list_edge": "join-never-runs",
    "11_goto_list": "gap",
}
EDGE = 'builder.add_edge("collect_files", "add_up_sizes")'
MAP = '{True: "quick_scan", False: END}'
REDUCER = "Annotated[list[str], operator.add]"
HINT = '[Literal["quick_scan", "deep_scan"]]'
ENTRY = 'builder.add_edge(START, "collect_files")'
JOIN = '"count_files", "make_card")'
LONG_JOIN = 'builder.add_edge("report_size", "make_card")'
NO_DEFER = (", defer=True", "")
LIST_EDGE = [NO_DEFER, (LONG_JOIN, ""), (JOIN, '["count_files", "report_size"], "make_card")')]
ROUTER = 'builder.add_conditional_edges("collect_files", lambda s: "quick_scan" if len(s["files"]) > s["limit"] else "deep_scan")'
NO_GOTO = [(', goto="quick_scan"', ""), (', goto="deep_scan"', "")]

# The drill, whether the answer is right, and its edits of solution.py. Model-labelled.
ANSWERS = [
    ("00", True, [('builder.add_edge("add_up_sizes", END)', "")]),
    ("00", True, [(EDGE, 'builder.add_conditional_edges("collect_files", lambda s: "add_up_sizes")')]),
    ("00", False, [(EDGE, 'builder.add_edge(START, "add_up_sizes")')]),
    ("00", False, [('"size": sum(', '"size": 30 or sum(')]),
    ("01", True, [('"quick_scan" if len(state["files"]) > state["limit"] else "deep_scan"', '["deep_scan", "quick_scan"][len(state["files"]) > state["limit"]]')]),
    ("01", False, [("> state", ">= state")]),
    ("01", False, [('state["limit"]', "2")]),
    ("01", False, [('else "deep_scan"', 'else "quick_scan"')]),
    ("02", True, [(MAP, '["quick_scan", END]'), ('bool(state["files"])', '"quick_scan" if state["files"] else END')]),
    ("02", False, [(MAP, '{True: "quick_scan"}')]),
    ("02", False, [("False: END", 'False: "quick_scan"')]),
    ("02", False, [(f", {MAP}", ""), ('bool(state["files"])', '"quick_scan" if state["files"] else "end"')]),
    ("03", True, [("operator.add]", "lambda old, new: [*new, *old]]")]),
    ("03", False, [("operator.add]", "lambda old, new: new]")]),
    ("03", False, [(REDUCER, "list[str]"), ("state: both", "state: both[0]")]),
    ("03", False, [("bytes: {size}", "bytes: 30")]),
    ("04", True, [('goto="quick_scan"', 'goto=["quick_scan"]')]),
    ("04", False, [('update={"files": files}, ', "")]),
    ("04", False, [*NO_GOTO, (ENTRY, f"{ENTRY}; {ROUTER}")]),
    ("04", False, [('goto="deep_scan"', 'goto="quick_scan"')]),
    ("05", True, [*NO_GOTO, (ENTRY, f"{ENTRY}; {ROUTER}")]),
    ("05", False, [*NO_GOTO, (ENTRY, f'{ENTRY}.add_edge("collect_files", "deep_scan")')]),
    ("05", False, [(REDUCER, "Annotated[list, lambda a, b: a or b]"), (ENTRY, f'{ENTRY}.add_edge("collect_files", "quick_scan")')]),
    ("06", True, [(HINT, ""), ("collect_files)", 'collect_files, destinations={"quick_scan": "many", "deep_scan": "few"})')]),
    ("06", False, [(HINT, '[Literal["quick_scan"]]')]),
    ("06", False, [(HINT, ""), (ENTRY, f'{ENTRY}.add_edge("collect_files", "quick_scan").add_edge("collect_files", "deep_scan")')]),
    ("07", True, [('{"root": state["root"], "name": name}', 'dict(state, name=name)')]),
    ("07", False, [('"root": state["root"], ', "")]),
    ("07", False, [('"name": name', '"name": state["files"][0]')]),
    ("07", False, [('in state["files"]]', 'in state["files"][:2]]')]),
    ("08", True, [('return sends or "make_card"', 'return sends if sends else ["make_card"]')]),
    ("08", False, [('return sends or "make_card"', 'return [*sends, "make_card"]')]),
    ("08", False, [('return sends or "make_card"', 'return "make_card"')]),
    ("08", False, [('["scan_file", "make_card"]', '["scan_file"]')]),
    ("09", True, LIST_EDGE),
    ("09", True, [NO_DEFER, (f"builder.add_edge({JOIN}", "")]),
    ("09", False, [NO_DEFER, (LONG_JOIN, "")]),
    ("09", False, [NO_DEFER, ('builder.add_edge("collect_files", "measure")', "")]),
    ("09", False, [NO_DEFER, (f"cards: {REDUCER}", "cards: list[str]")]),
    ("10", True, [NO_DEFER, (f"builder.add_edge({JOIN}", 'builder.add_conditional_edges("count_files", lambda s: [] if "measure" in choose(s) else "make_card")')]),
    ("10", False, [NO_DEFER]),
    ("10", False, LIST_EDGE[1:]),
    ("10", False, [*LIST_EDGE, ('> state["limit"]', "> 99")]),
    ("11", True, [('[*sends, "count_files"]', '["count_files"] + sends')]),
    ("11", False, [("*sends", "sends")]),
    ("11", False, [('[*sends, "count_files"]', "sends")]),
    ("11", False, [('update={"files": files}, ', "")]),
]  # fmt: skip
# What beginners really write, and what they must be told.
SLIPS = [
    ("00", [(EDGE, "builder.add_edge(collect_files, add_up_sizes)")], "name, in quotes"),
    ("00", [(EDGE, EDGE.replace("sizes", "size"))], '"add_up_size") Hint No node has that name'),
    ("01", [('"quick_scan" if', "quick_scan if")], "name, in quotes"),
    ("02", [("False: END", 'False: "END"')], '"END"}) Hint START and END are constants'),
    ("02", [("True:", '"True":')], "only 'True' and False"),
    ("02", [(f", {MAP}", "")], "chose True, which"),
    ("02", [(f", {MAP}", "")], 'builder.add_conditional_edges("collect_files", has_files) Hint'),
    ("03", [("Annotated[list[str], operator.add]", "list[str]")], "report: list[str] Hint"),
    ("03", [("operator.add]", "operator.add()]")], "no brackets"),
    ("04", [('goto="quick_scan"', 'goto="quickscan"')], 'Did you mean "quick_scan"?'),
    ("04", [('{"files": files}', "files")], "Is it a dict"),
    ("06", [(HINT, '["quick_scan", "deep_scan"]')], "inside one Literal"),
    ("06", [(f"Command{HINT}", HINT[1:-1])], "A bare Literal is for a router"),
    ("07", [('{"root": state["root"], "name": name}', "name")], "what did it carry?"),
    ("07", [('"root": state["root"], ', "")], ".py:35) See"),
    ("07", [('Send("scan_file"', "Send(scan_file")], "name, in quotes"),
    ("09", [NO_DEFER, (JOIN, f"{JOIN[:-1]}, defer=True)")], "defer belongs to a node"),
    ("09", [("defer=", "deferred=")], "add_node has no option deferred"),
    ("09", [NO_DEFER, ('"report_size", "make_card")', '["count_files", "report_size"], "make_card")')], "a separate edge beside it"),
    ("10", LIST_EDGE[1:], "defer does not override a list edge"),
    ("11", [("*sends", "sends")], "with a star"),
    ("11", [('update={"files": files}, ', "")], "holds the update"),
]  # fmt: skip


def grades(grader, pairs):
    return grader.grade([(Exercise(COURSE, folder), one_file(file)) for folder, file in pairs])


@pytest.fixture(scope="module")
def answers(grader, tmp_path_factory):
    scratch, folders = tmp_path_factory.mktemp("drills"), {d.name[:2]: d for d in DRILLS.iterdir()}
    return grades(
        grader,
        [
            (folders[drill], altered(scratch / f"{n}.py", folders[drill] / "solution.py", *edits))
            for n, (drill, _, edits) in enumerate(ANSWERS + [(d, False, e) for d, e, _ in SLIPS])
        ],
    )


@pytest.mark.parametrize("folder", COURSE.exercises(), ids=lambda folder: folder.name)
def test_a_solution_passes(grader, folder):
    (grade,) = grades(grader, [(folder, folder / "solution.py")])
    assert grade.passed, report.headline(grade)


@pytest.mark.parametrize("number", range(len(ANSWERS)), ids=[answer[0] for answer in ANSWERS])
def test_another_answer_is_judged_rightly(answers, number):
    grade = answers[number]
    assert grade.passed == ANSWERS[number][1], report.headline(grade)
    assert grade.out_of == len(grade.marks)


@pytest.mark.parametrize("number", range(len(SLIPS)), ids=[slip[0] for slip in SLIPS])
def test_a_beginners_slip_is_named(answers, number):
    told = as_block(report.first_thing(answers[len(ANSWERS) + number], 200))
    assert SLIPS[number][2] in one_line(told)


def test_every_drill_has_a_reason_and_answers_and_is_sent_for():
    assert {answer[0] for answer in ANSWERS} == {name[:2] for name in REASONS}
    assert sorted(folder.name for folder in COURSE.exercises() if folder.parent == DRILLS) == list(
        REASONS
    )
    for page in ("README.md", "README.ru.md"):
        text = (ROOT / "lesson_03" / page).read_text(encoding="utf-8")
        assert [name for name in REASONS if f"(drills/{name}/exercise.py)" not in text] == []


@pytest.mark.maintain  # students edit the starters
@pytest.mark.parametrize("folder", COURSE.exercises(), ids=lambda folder: folder.name)
def test_a_starter_fails_for_its_own_reason(grader, runner, folder):
    (grade,) = grades(grader, [(folder, folder / "exercise.py")])
    assert not grade.passed and grade.out_of == len(grade.marks)
    if folder.parent == DRILLS:
        reasons = ["gap"] if grade.first.kind == "gap" else [t["kind"] for t in grade.first.traps]
        assert reasons == [REASONS[folder.name]]
        assert grade.first.kind == "gap" or "?" in grade.first.hint
        starter, solution = runner.run(
            [Job.script(folder / n) for n in ("exercise.py", "solution.py")]
        )
        assert solution.exit_code == 0 and starter.stdout != solution.stdout  # its symptom shows
