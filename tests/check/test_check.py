"""The check fails for each kind of drift, and --update repairs only what it should."""

import os
import re
import shutil
import sys

import pytest

from lessonkit.check.compare import check
from lessonkit.check.text import Text
from lessonkit.course import Course
from lessonkit.errors import Problem
from lessonkit.run.runner import Runner
from support import edit, lesson, posix_only, write

SCRIPT, PAGE, TWIN = "lesson_07/01_hello.py", "lesson_07/README.md", "lesson_07/README.ru.md"
LAST = 'print("2.", greet("Bob"))'


@pytest.fixture(params=["fork", "no fork"])
def either(request, tiny):
    with Runner(tiny, fork=request.param == "fork") as runner:
        yield runner


@pytest.fixture
def quick(tiny):
    with Runner(tiny) as runner:
        yield runner


def messages(root, runner, *only):
    return [m.message for m in check(Text.read(Course(root)), runner, only).mismatches]


def updated(root, runner):
    return check(Text.read(Course(root)), runner, update=True)


def test_an_untouched_course_passes(tiny, either):
    report = check(Text.read(Course(tiny)), either)
    assert report.passed
    assert report.blocks == 4


@pytest.mark.parametrize(
    ("file", "old", "new", "complaint"),
    [
        (SCRIPT, '"Bob"', '"Bo"', "<!-- output: 01_hello.py --> is stale"),
        (SCRIPT, '"Bob"', '"Bob "', "<!-- output: 01_hello.py --> is stale"),
        (SCRIPT, "(name):", "(name):  # new", "<!-- code: 01_hello.py greet --> is stale"),
        (SCRIPT, "greet", "hail", "it defines no greet"),
        (SCRIPT, LAST, f"{LAST}; import os; os.write(2, b'hm')", "writes to stderr"),
        (SCRIPT, LAST, f"{LAST}; raise SystemExit(3)", "crashed with exit status 3"),
        (SCRIPT, LAST, f"{LAST}; input()", "waits for input"),
        (SCRIPT, LAST, "print(", "crashed with exit status 1"),
        (TWIN, "2. привет", "2. пока", "is stale"),
        (TWIN, "output: 01_hello.py", "illustration: none", "missing from README.ru.md"),
        (PAGE, "code: 01_hello.py greet", "illustration: none", "missing from README.md"),
        (PAGE, "output: 01_hello.py", "output: 02_gone.py", "has no script 02_gone.py"),
        (PAGE, "output: 01_hello.py", "output: 01_hello.py 3", "it prints no case 3"),
        (PAGE, "output:", "outptu:", "is not a marker"),
    ],
)
def test_drift_fails(tiny, either, file, old, new, complaint):
    edit(tiny / file, old, new)
    assert complaint in "\n".join(messages(tiny, either))


@pytest.mark.parametrize("name", ["02_new.py", "claims/new.py", "solution.py", "extras/06_new.py"])
def test_a_script_with_no_output_block_fails(tiny, runner, name):
    write(tiny / "lesson_07" / name, "pass")
    assert messages(tiny, runner) == [f"lesson_07/{name} has no output block"]


def test_a_case_that_no_block_shows_fails(tiny, runner):
    for page in (PAGE, TWIN):
        edit(tiny / page, "output: 01_hello.py", "output: 01_hello.py 1")
        edit(tiny / page, "2. привет, Bob\n", "")
    assert messages(tiny, runner) == [f"{SCRIPT} prints case 2, which no block shows"]


def test_the_exercise_is_no_script_and_no_block_may_read_it(tiny, runner):
    write(tiny / "lesson_07/exercise.py", "this is not Python")
    assert messages(tiny, runner) == []
    write(tiny / "lesson_07/notes.md", "<!-- code: exercise.py -->\n```python\n```\n")
    assert "no block may read it" in messages(tiny, runner)[0]


def test_pictures_timelines_and_claims_go_stale_too(copy, runner):
    defer, joins = copy / "lesson_03/05_defer.py", copy / "lesson_03/claims/joins.py"
    edit(defer, '"count_lines", count_lines)', '"count_lines", count_lines, defer=True)')
    edit(joins, "defer=defer", "defer=False")
    report = check(Text.read(Course(copy)), runner, [defer, joins])
    stale = {m.repair[0].kind for m in report.mismatches if m.repair}
    assert {"picture", "explain", "output"} <= stale
    claim = next(m for m in report.mismatches if m.script == joins)
    changed = [line for line in claim.diff if line[0] != " "]
    assert changed and all("defer=True" in line for line in changed)


def test_a_command_block_shows_what_the_command_prints(tiny):
    page = write(tiny / "docs/use.md", "<!-- command: lesson run 1 -->\n```text\n```\n")
    assert lesson("check", "--update", cwd=tiny, LESSON_NO_FORK="1").returncode == 0
    assert "$ lesson run 1\n1. привет, Ada\n" in page.read_text(encoding="utf-8")


def test_crlf_and_a_bom_change_nothing(tiny, either):
    for name in (SCRIPT, PAGE, TWIN, "requirements.txt"):
        path = tiny / name
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    report = check(Text.read(Course(tiny)), either)
    assert report.passed
    assert "langgraph" in report.pins


def test_update_rewrites_the_stale_block_and_no_other_byte(tiny, quick):
    page = tiny / PAGE
    original = b"\xef\xbb\xbf" + page.read_bytes().replace(b"\n", b"\r\n") + b"mixed  \nend"
    page.write_bytes(original)
    edit(tiny / SCRIPT, '"Bob"', '"Eve"')
    assert updated(tiny, quick).passed
    assert page.read_bytes() == original.replace(b"Bob", b"Eve")
    assert sorted(os.listdir(page.parent)) == ["01_hello.py", "README.md", "README.ru.md"]


@posix_only
def test_update_keeps_the_mode_and_leaves_fresh_pages_alone(tiny, quick):
    edit(tiny / PAGE, "Bob", "Eve")
    (tiny / PAGE).chmod(0o664)
    twin = (tiny / TWIN).stat().st_ino
    updated(tiny, quick)
    assert (tiny / PAGE).stat().st_mode & 0o777 == 0o664
    assert (tiny / TWIN).stat().st_ino == twin


@pytest.mark.parametrize("ending", ["raise SystemExit(1)", "import time; time.sleep(600)"])
def test_update_refuses_a_script_that_crashed_or_timed_out(tiny, ending):
    before = (tiny / PAGE).read_bytes()
    edit(tiny / SCRIPT, LAST, ending)
    edit(tiny / SCRIPT, "привет", "пока")
    with Runner(tiny, fork=False, time_limit=1) as runner:
        assert not updated(tiny, runner).passed
    assert (tiny / PAGE).read_bytes() == before


def test_update_refuses_a_page_that_was_saved_meanwhile(tiny, quick):
    edit(tiny / SCRIPT, '"Bob"', '"Eve"')
    text = Text.read(Course(tiny))
    edit(tiny / PAGE, "The end.", "New words.")
    with pytest.raises(Problem, match="changed during the check"):
        check(text, quick, update=True)
    assert b"New words." in (tiny / PAGE).read_bytes()


def test_a_mismatch_gives_the_line_the_diff_the_versions_and_the_fix(tiny):
    edit(tiny / SCRIPT, '"Bob"', '"Eve"')
    result = lesson("check", cwd=tiny, GITHUB_ACTIONS="true", GITHUB_WORKSPACE=str(tiny))
    assert result.returncode == 1
    for part in (
        f"{PAGE}:9\n{TWIN}:9\n",
        "- 2. привет, Bob\n    + 2. привет, Eve",
        "lesson check 01_hello --update",
        f"langgraph {Course(tiny).pins()['langgraph']}",
        f"::error file={PAGE},line=9::",
    ):
        assert part in result.stdout


def test_a_version_off_its_pin_fails_but_under_python_is_only_reported(tiny):
    write(tiny / "requirements.txt", "langgraph==0.0.1\n")
    ours = lesson("check", cwd=tiny, LESSON_NO_FORK="1")
    other = lesson("check", "--python", sys.executable, cwd=tiny, LESSON_NO_FORK="1")
    assert (ours.returncode, other.returncode) == (1, 0)
    assert all("is installed, but 0.0.1 is pinned" in run.stdout for run in (ours, other))


def test_update_waits_for_the_pinned_versions(tiny, quick):
    write(tiny / "requirements.txt", "langgraph==0.0.1\n")
    edit(tiny / SCRIPT, '"Bob"', '"Eve"')
    assert updated(tiny, quick).updated == []
    assert b"Eve" not in (tiny / PAGE).read_bytes()


def test_a_new_lesson_is_found_by_its_name(tiny, runner, monkeypatch):
    shutil.copytree(tiny / "lesson_07", tiny / "lesson_08")
    edit(tiny / "lesson_08/01_hello.py", '"Bob"', '"Eve"')
    report = check(Text.read(Course(tiny)), runner)
    assert {mismatch.file.parent.name for mismatch in report.mismatches} == {"lesson_08"}
    with pytest.raises(Problem, match="Give the path"):
        Course(tiny).resolve("1")
    monkeypatch.chdir(tiny / "lesson_08")
    assert Course.find().resolve("1") == tiny / "lesson_08/01_hello.py"


def test_a_page_that_is_not_utf8_is_named(tiny):
    (tiny / TWIN).write_bytes("привет".encode("cp1251"))
    with pytest.raises(Problem, match=r"README\.ru\.md is not UTF-8"):
        Text.read(Course(tiny))


def test_a_students_notes_are_not_the_text(tiny, runner):
    write(tiny / "lesson_07/notes.md", "My notes\n\n```python\nprint(1)\n```\n")
    (tiny / "lesson_07/заметки.md").write_bytes("привет".encode("cp1251"))
    assert messages(tiny, runner) == []
    edit(tiny / PAGE, "The end.", "```python\nprint(1)\n```")
    assert "no marker" in messages(tiny, runner)[0]


@pytest.mark.parametrize("varying", ["set('abcdefgh')", "__import__('uuid').uuid4()"])
def test_update_refuses_output_that_is_different_on_each_run(tiny, quick, varying):
    before = (tiny / PAGE).read_bytes()
    edit(tiny / SCRIPT, '"Bob"', varying)
    report = updated(tiny, quick)
    assert [m.message for m in report.mismatches] == [
        "<!-- output: 01_hello.py --> comes out different on each run"
    ] * 2
    assert (tiny / PAGE).read_bytes() == before


def test_the_time_limit_reaches_a_command_in_a_block(tiny):
    write(tiny / "docs/use.md", "<!-- command: lesson grade a.py -->\n```text\n```\n")
    (quote,) = (q for q in Text.read(Course(tiny)).quotes if q.block.kind == "command")
    assert quote.kind.job([quote], 900).command[-4:] == ["grade", "--timeout", "900", "a.py"]


def test_a_lessons_folder_stands_for_its_examples(tiny):
    write(tiny / "lesson_08/01_other.py", "print('other')")
    assert "1 script" in lesson("check", "lesson_07", cwd=tiny).stdout
    assert lesson("run", "lesson_08", cwd=tiny).stdout == "other\n"
    suggested = re.search(r"lesson run (\S+)", lesson(cwd=tiny).stdout)[1]
    assert lesson("run", suggested, cwd=tiny, PYTHONIOENCODING="utf-8").stdout.startswith(
        "1. привет"
    )
