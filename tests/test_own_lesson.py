"""An instructor adds a lesson by following docs/maintaining.md, and changes nothing else."""

import json
import shutil
import sys

import pytest

from lessonkit.check import blocks
from lessonkit.check.kinds import KINDS
from support import ROOT, call, lesson, write


def add_lesson(root):
    page = (ROOT / "docs/maintaining.md").read_text(encoding="utf-8")
    files = [b for b in blocks.parse(page, KINDS)[0] if b.source.startswith("lesson_04/")]
    assert len(files) == 6
    for block in files:
        write(root / block.source, block.content)


def test_the_manuals_lesson_is_run_checked_practised_and_graded(tmp_path):
    add_lesson(tmp_path)
    assert "The text matches: 3 scripts" in lesson("check", "--update", cwd=tmp_path).stdout
    assert "{'text': 'HELLO'}" in (tmp_path / "lesson_04/README.md").read_text(encoding="utf-8")
    answers = "lesson_04/exercise.py", "lesson_04/solution.py"
    results = json.loads(lesson("grade", "--json", *answers, cwd=tmp_path).stdout)["results"]
    assert [result["score"] for result in results] == [0, 2]


@pytest.mark.maintain  # it runs all the default tests again
def test_beside_lesson_3_every_command_and_test_still_works(tmp_path):
    skipped = shutil.ignore_patterns(".git", "*venv", "*cache*", "node_modules", "dist")
    root = shutil.copytree(ROOT, tmp_path / "clone", ignore=skipped)
    add_lesson(root)
    assert lesson("check", "--update", cwd=root).returncode == 0
    assert "{'text': 'HELLO'}" in lesson("run", "lesson_04", cwd=root).stdout
    shutil.copyfile(root / "lesson_04/solution.py", root / "lesson_04/exercise.py")
    assert "A node reads the state" in lesson("practice", "lesson_04", cwd=root).stdout
    assert "Well done" in lesson("grade", cwd=root / "lesson_04").stdout
    for folder in root.glob("lesson_03/drills/*"):  # nor does solving the drills break a test
        shutil.copyfile(folder / "solution.py", folder / "exercise.py")
    result = call(sys.executable, "-m", "pytest", "-q", cwd=root, PYTHONPATH=str(root / "src"))
    assert result.returncode == 0, result.stdout


@pytest.mark.maintain
def test_a_stale_russian_block_is_annotated_on_a_western_console(tmp_path):
    for name in ("lesson_03", "mini_repo", "tests"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copyfile(ROOT / "pyproject.toml", tmp_path / "pyproject.toml")
    page = tmp_path / "lesson_03/README.ru.md"
    page.write_bytes(page.read_bytes().replace("1. предел 2".encode(), "1. предел 3".encode()))
    command = sys.executable, "-m", "pytest", "tests/test_examples.py", "-k", "01_"
    printed = call(*command, cwd=tmp_path, GITHUB_ACTIONS="true", PYTHONIOENCODING="cp1252").stdout
    (annotation,) = [line for line in printed.splitlines() if line.startswith("::error")]
    assert "README.ru.md" in annotation and "предел 3" in annotation
    assert "UnicodeEncodeError" not in printed
