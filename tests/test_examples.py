"""The snapshot tests: each script, in a process of its own, prints what the text shows."""

from pathlib import Path

import pytest

from lessonkit import terminal
from lessonkit.check import github
from lessonkit.check import report as view
from lessonkit.check.compare import OUTPUT, check
from lessonkit.check.text import Text
from lessonkit.course import Course, shown

COURSE = Course(Path(__file__).resolve().parents[1])


@pytest.fixture(scope="module")
def text():
    return Text.read(COURSE)


@pytest.fixture
def expect_match(record_property):
    def expect(report):
        if not report.passed:
            record_property("annotations", list(github.annotations(report.mismatches)))
            pytest.fail(terminal.as_block(view.report(report)), pytrace=False)

    return expect


@pytest.mark.parametrize("script", COURSE.scripts(), ids=lambda path: shown(path, COURSE.root))
def test_script(script, text, runner, expect_match):
    expect_match(check(text, runner, [script], kinds=OUTPUT))


def test_whole_text_with_excerpts_pictures_and_timelines(text, runner, expect_match):
    expect_match(check(text, runner))
