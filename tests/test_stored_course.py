"""stored_course was written by release 0.1.0, in version 1 of the format. It must keep working."""

import json
import shutil

from support import ROOT, lesson


def test_a_course_of_version_1_runs_checks_and_grades(tmp_path):
    course = shutil.copytree(ROOT / "tests/stored_course", tmp_path / "курс")
    shutil.copyfile(ROOT / "requirements.txt", course / "requirements.txt")  # the pins move on
    page, exercise = course / "lesson_03/README.md", course / "lesson_03/exercise.py"
    before = page.read_text(encoding="utf-8")

    result = lesson("check", "--update", cwd=course)
    updated = [line for line in result.stdout.splitlines() if line.startswith("updated")]
    assert result.returncode == 0, result.stdout
    assert updated and all("explain:" in line for line in updated)  # only the tool's own wording
    after = page.read_text(encoding="utf-8")
    assert after.partition("<!-- explain")[0] == before.partition("<!-- explain")[0]
    assert "$ lesson run 5\n1. отдельные рёбра" in after

    grading = lesson("grade", "--json", exercise, exercise.with_name("solution.py"), cwd=course)
    starter, solution = json.loads(grading.stdout)["results"]
    assert (starter["passed"], solution["passed"], solution["score"]) == (False, True, 10)
    assert "gap" in starter["first"]
