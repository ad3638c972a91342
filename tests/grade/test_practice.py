import json
import shutil

import pytest

from support import altered, lesson, one_line, watching


@pytest.fixture
def drills(copy):
    """A course with two drills, neither solved, and its final exercise solved."""
    folder = copy / "lesson_03"
    for drill in folder.glob("drills/*"):
        if drill.name[:2] not in ("05", "09"):
            shutil.rmtree(drill)
    first, second = sorted(folder.glob("drills/*"))
    edge = 'builder.add_edge(START, "collect_files")'
    altered(
        first / "exercise.py",
        first / "solution.py",
        (edge, f'{edge}.add_edge("collect_files", "quick_scan")'),
    )
    altered(second / "exercise.py", second / "solution.py", (", defer=True", ""))
    shutil.copyfile(folder / "solution.py", folder / "exercise.py")
    return first, second


def test_it_leads_from_drill_to_drill_and_ends(copy, drills):
    first, second = drills
    with watching("practice", cwd=copy) as verdict_with:
        screen = one_line(verdict_with("1 of 3 solved"))
        for part in (
            "05_extra_edge:",
            "quick_scan ← edge from collect_files",
            "A goto adds",
            "Edit lesson_03/drills/05_extra_edge/exercise.py",
        ):
            assert part in screen
        assert "Remove add_edge" not in screen
        altered(first / "exercise.py", first / "solution.py", ("def quick_scan", "def ("))
        assert "solved" not in verdict_with("syntax error")
        shutil.copyfile(first / "solution.py", first / "exercise.py")
        screen = one_line(verdict_with("05_extra_edge is solved"))
        assert "needs no edge out" in screen and "2 of 3 solved" in screen and "ran twice" in screen
        shutil.copyfile(second / "solution.py", second / "exercise.py")
        assert "3 of 3 solved" in verdict_with("Every exercise is solved")


def test_json_gives_the_progress_once_and_writes_nothing(copy, drills):
    before = set(copy.rglob("*"))
    result = lesson("practice", "--json", cwd=copy)
    assert result.returncode == 1 and set(copy.rglob("*")) == before
    assert json.loads(result.stdout)["exercises"] == [
        {
            "name": "05_extra_edge",
            "file": "lesson_03/drills/05_extra_edge/exercise.py",
            "passed": False,
        },
        {
            "name": "09_join_twice",
            "file": "lesson_03/drills/09_join_twice/exercise.py",
            "passed": False,
        },
        {"name": "lesson_03", "file": "lesson_03/exercise.py", "passed": True},
    ]


def test_it_starts_where_it_is_told_in_russian_and_without_fork(copy, drills, monkeypatch):
    monkeypatch.setenv("LESSON_NO_FORK", "1")
    shutil.rmtree(drills[0])
    (copy / "lesson_03/exercise.py").unlink()
    with watching("practice", "join_twice", "--lang", "ru", cwd=copy) as verdict_with:
        assert "Что заставит узел дождаться обеих?" in one_line(verdict_with("выполнился дважды"))
        shutil.copyfile(drills[1] / "solution.py", drills[1] / "exercise.py")
        assert "Решение не удаётся прочитать" in verdict_with("09_join_twice: решено")
