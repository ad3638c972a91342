"""The snapshot tests: each script, run as a real process, prints what the text shows."""

from pathlib import Path

import pytest

from lessonkit.check import OUTPUT, check
from lessonkit.course import Course, shown
from lessonkit.runner import Runner
from lessonkit.text import Text
from lessonkit.views import check as view
from lessonkit.views import github, terminal

COURSE = Course(Path(__file__).resolve().parents[1])


@pytest.fixture(scope="module")
def text():
    return Text.read(COURSE)


def expect_match(report, capsys):
    if not report.passed:
        with capsys.disabled():
            print("", *github.annotations(report.mismatches), sep="\n", end="\n")
        pytest.fail(terminal.as_block(view.report(report)), pytrace=False)


@pytest.mark.parametrize("script", COURSE.scripts(), ids=lambda path: shown(path, COURSE.root))
def test_script(script, text, capsys):
    with Runner(COURSE.root, fork=False) as runner:
        expect_match(check(text, runner, [script], kinds=OUTPUT), capsys)


def test_whole_text_with_excerpts_pictures_and_timelines(text, capsys):
    with Runner(COURSE.root) as runner:
        expect_match(check(text, runner), capsys)
