"""The commands, and the examples, as a user calls them."""

import contextlib
import io
import runpy
import shutil
import subprocess
import sys

import pytest

from lessonkit.course import Course
from lessonkit.run.runner import Job
from lessonkit.words import speaking
from support import ROOT, call, edit, lesson, variables, watching, write


def test_the_listing_has_a_line_for_each_example():
    lines = lesson().stdout.splitlines()
    for example in Course(ROOT).examples():
        assert sum(line.startswith(f"  {example.stem} ") for line in lines) == 1
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_listing_fits_under_uv_when_examples_share_their_numbers(language, copy):
    write(copy / "lesson_04/01_hello.py", '"""What is the smallest graph?"""')
    printed = lesson("--lang", language, cwd=copy, UV_RUN_RECURSION_DEPTH="1").stdout
    assert "  uv run lesson run 01_conditional_edges  " in printed
    assert max(map(len, printed.splitlines())) <= 80


@pytest.mark.parametrize(
    "name", ["4", "04", "send", "04_send", "04_send.py", "lesson_03/04_send.py"]
)
def test_an_example_goes_by_number_name_or_path(name, copy, monkeypatch):
    monkeypatch.chdir(copy)
    with speaking("ru"):
        assert Course.find().resolve(name) == copy / "lesson_03/04_send.py"
    edition = "" if "/" in name else "en"
    assert Course.find().resolve(name) == copy / "lesson_03" / edition / "04_send.py"


def test_run_prints_exactly_what_the_script_does_from_any_folder_on_cp1252(tmp_path):
    options = {"cwd": tmp_path, "env": variables({"PYTHONIOENCODING": "cp1252"})}
    plain = subprocess.check_output([sys.executable, ROOT / "lesson_03/05_defer.py"], **options)
    through = subprocess.check_output(
        [sys.executable, "-m", "lessonkit", "run", "05_defer", "--lang", "ru"], **options
    )
    assert through == plain
    assert plain.startswith("1. отдельные рёбра\n".encode())


def test_run_puts_examples_under_headings_and_goes_on_after_a_failure(tiny):
    write(tiny / "lesson_07/00_fails.py", "raise SystemExit(3)")
    write(tiny / "lesson_07/extras/06_extra.py", "print('extra')")
    result = lesson("run", cwd=tiny / "lesson_07", PYTHONIOENCODING="utf-8")
    assert result.returncode == 1
    assert "00_fails.py ended with exit status 3" in result.stderr
    assert "Does it greet?\n\n1. привет, Ada" in result.stdout
    assert "extra" not in result.stdout


def test_run_hands_over_arguments_and_stdin(tiny):
    write(tiny / "lesson_07/02_echo.py", "import sys; print(sys.argv[1:], input())")
    assert (
        lesson("run", "2", "--", "--x", "y z", cwd=tiny, given="hi\n").stdout
        == "['--x', 'y z'] hi\n"
    )


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        (["run", "99"], "02_command"),
        (["check", "sned"], "04_send"),
        (["check", "lesson_03/exercise.py"], "not a script of the course"),
        (["check", "--python", "no-such-python"], "neither an interpreter"),
        (["check", "--nonsense"], "--nonsense"),
        (["explain", "05_defer", "--html", "README.md"], "would overwrite"),
        (["explain", "05_defer", "--html", "no/such/page.html"], "no folder"),
        (["grade", "absent.py"], "no answer at absent.py"),
        (["versions", "one point three"], "is not a SPEC"),
    ],
)
def test_bad_input_gets_one_line_and_exit_status_2(args, complaint, tmp_path):
    result = lesson(*args, LESSON_CACHE_DIR=str(tmp_path))
    assert (result.returncode, result.stdout) == (2, "")
    assert complaint in result.stderr
    assert result.stderr.count("\n") == 1


def test_an_interpreter_without_langgraph_is_named(copy, tmp_path):
    call(sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare")
    result = lesson("check", "1", "--python", tmp_path / "bare", cwd=copy)
    assert result.returncode == 2
    assert "cannot import langgraph" in result.stderr


def test_importing_a_script_prints_nothing(capfd, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "lesson_03/extras")
    for script in (s for s in Course(ROOT).scripts() if s.is_relative_to(ROOT / "lesson_03")):
        assert "main" in runpy.run_path(str(script))
    assert capfd.readouterr() == ("", "")


def test_a_missing_fixture_is_an_error(copy, runner):
    shutil.rmtree(copy / "mini_repo")
    readers = [path for path in Course(copy).main_examples() if path.stem != "03_picture"]
    for result in runner.run([Job.script(path) for path in readers]):
        assert (result.exit_code, result.stdout) == (1, "")
        assert "FileNotFoundError" in result.stderr


def test_init_copies_a_course_that_passes_and_never_overwrites(tmp_path):
    assert lesson("init", "мой курс", cwd=tmp_path).returncode == 0
    course = tmp_path / "мой курс"
    assert Course(course).pins() == Course(ROOT).pins()
    assert "-e ." not in (course / "requirements.txt").read_text(encoding="utf-8")
    assert lesson("check", "04_send", cwd=course).returncode == 0

    shutil.rmtree(course / "mini_repo")
    mine = write(course / "lesson_03/exercise.py", "mine")
    again = lesson("init", course)
    assert (again.returncode, mine.read_text()) == (2, "mine")
    assert not (course / "mini_repo").exists()


def test_outside_a_course_update_points_to_init(tmp_path):
    result = lesson("check", "--update", cwd=tmp_path)
    assert result.returncode == 2
    assert "lesson init" in result.stderr


def test_watch_checks_each_save_and_remembers_what_is_still_wrong(tiny):
    first, page = tiny / "lesson_07/01_hello.py", tiny / "lesson_07/notes.md"
    second = write(tiny / "lesson_07/02_quiet.py", "pass\n")
    write(page, "<!-- output: 02_quiet.py -->\n```text\n```\n")
    with watching("check", "--watch", cwd=tiny) as verdict_with:
        assert "2 scripts" in verdict_with("The text matches")
        draft = write(tiny / "draft.tmp", first.read_text(encoding="utf-8").replace("Bob", "Eve"))
        draft.replace(first)  # as editors save
        assert "+ 2. привет, Eve" in verdict_with("01_hello.py changed")
        edit(second, "pass", "pass  # saved")
        assert "+ 2. привет, Eve" in verdict_with("02_quiet.py changed")
        edit(first, "Eve", "Bob")
        assert "Eve" not in verdict_with("The text matches")


@pytest.mark.parametrize("no_fork", ["", "1"])
def test_the_courses_examples_share_an_import_and_nothing_else(tiny, no_fork):
    marks = (
        "import langgraph.graph as g, os; print(hasattr(g, 'mark'), os.getenv('M')); "
        "os.environ['M'] = '1'"
    )
    write(tiny.parent / "stand-in/langgraph/graph.py", "print('imported')")
    for path in ("lesson_07/01_hello.py", "lesson_07/02_again.py", "mine.py"):
        write(tiny / path, marks)
    lines = lesson("run", "1", "2", "mine.py", cwd=tiny, LESSON_NO_FORK=no_fork).stdout.splitlines()
    assert [line for line in lines if line[:1].isalpha()] == [
        "imported",
        *["False None"] * 2,
        "imported",
        "False None",
    ]


def test_every_example_runs_where_stdout_is_no_file():
    """As under %run in Jupyter."""
    for script in Course(ROOT).scripts():
        if script.parent.name in ("lesson_03", "en"):
            with contextlib.redirect_stdout(io.StringIO()) as stdout:
                runpy.run_path(str(script), run_name="__main__")
            assert stdout.getvalue().startswith("1. ")
