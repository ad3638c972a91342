"""The snapshot tests: each script, in a process of its own, prints what the text shows."""

import sys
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


def expect_match(report, capsys):
    if not report.passed:
        with capsys.disabled():
            lines = "\n".join(["", *github.annotations(report.mismatches), ""])
            sys.stdout.buffer.write(lines.encode())  # whatever the console's own encoding is
            sys.stdout.flush()
        pytest.fail(terminal.as_block(view.report(report)), pytrace=False)


@pytest.mark.parametrize("script", COURSE.scripts(), ids=lambda path: shown(path, COURSE.root))
def test_script(script, text, runner, capsys):
    expect_match(check(text, runner, [script], kinds=OUTPUT), capsys)


def test_whole_text_with_excerpts_pictures_and_timelines(text, runner, capsys):
    expect_match(check(text, runner), capsys)
