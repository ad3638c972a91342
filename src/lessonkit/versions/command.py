"""`lesson versions`."""

from lessonkit import terminal
from lessonkit.check import github
from lessonkit.check.text import Text
from lessonkit.course import Course, original
from lessonkit.terminal import paint, show
from lessonkit.versions import report
from lessonkit.versions.compare import compare


def versions(specs: tuple[str, ...], only: tuple[str, ...], as_json: bool) -> int:
    course = Course.find()
    # An English twin has its original's logic, so no release can tell them apart.
    scripts = [s for s in course.resolve_scripts(only) or course.scripts() if original(s) == s]
    outcomes = compare(
        Text.read(course), specs, scripts, lambda line: show([paint(line, "faint")], aside=True)
    )
    if as_json:
        terminal.show_json(report.document(outcomes, course))
    else:
        show(
            [
                *github.annotations(outcomes[-1].mismatches),
                *report.report(outcomes, course, terminal.width()),
            ]
        )
    github.add_to_summary(report.markdown(outcomes, course))
    return int(any(outcome.verdict() != "same" for outcome in outcomes))
