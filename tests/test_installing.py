"""Each documented way to install, from nothing."""

import json
import os
import shutil
import sys
import zipfile

import pytest
import uv

from lessonkit.course import Course
from support import ROOT, call

pytestmark = pytest.mark.network
UV = uv.find_uv_bin()


def succeed(*command, **options):
    result = call(*command, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def program(environment, name):
    return shutil.which(name, path=environment / ("Scripts" if os.name == "nt" else "bin"))


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository with the files of this checkout, uncommitted changes included."""
    folder = tmp_path_factory.mktemp("clone") / "мой урок"
    listed = succeed("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, folder / name)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]):
        succeed("git", *command, cwd=folder)
    succeed(UV, "build", "--python", sys.executable, cwd=folder)
    return folder


def test_the_plain_way_with_venv_and_pip(clone):
    succeed(sys.executable, "-m", "venv", clone / "venv")
    python = program(clone / "venv", "python")
    succeed(python, "-m", "pip", "install", "-r", "requirements.txt", cwd=clone)
    assert "предел 2" in succeed(python, "lesson_03/01_conditional_edges.py", cwd=clone)
    assert "matches" in succeed(program(clone / "venv", "lesson"), "check", "1", cwd=clone)
    assert "passed" in succeed(
        python, "-m", "pytest", "-k", "test_script and 01_", "tests/test_examples.py", cwd=clone
    )


def test_the_wheel_holds_only_lessonkit(clone):
    (wheel,) = clone.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name.split("/")[0].split("-")[0] for name in archive.namelist()} == {"lessonkit"}
        assert [name for name in archive.namelist() if "/web/" in name] == []


@pytest.mark.parametrize("form", ["*.whl", "*.tar.gz", "git"])
def test_an_installed_copy_works_and_is_never_written_to(clone, tmp_path, form):
    environment = tmp_path / "environment"
    source = f"git+{clone.as_uri()}" if form == "git" else next(clone.glob(f"dist/{form}"))
    succeed(UV, "venv", "--python", sys.executable, environment, cwd=tmp_path)
    succeed(
        UV, "pip", "install", "--compile-bytecode", "--python", environment, source, cwd=tmp_path
    )
    package = next(environment.rglob("lessonkit/bundled")).parent
    for cache in package.glob("bundled/**/__pycache__"):
        shutil.rmtree(cache)

    def lesson(*args, cwd=tmp_path):
        return call(program(environment, "lesson"), *args, cwd=cwd, PYTHONDONTWRITEBYTECODE="")

    before = {path: path.stat().st_mtime for path in package.rglob("*")}
    assert "scripted" in lesson("run", "9").stdout
    assert lesson("check").returncode == 0
    assert "make_card ran twice" in lesson("explain", "05_defer", "--html", "run.html").stdout
    assert "join-runs-twice" in (tmp_path / "run.html").read_text(encoding="utf-8")
    assert lesson("grade", package / "bundled/lesson_03/solution.py").returncode == 0
    assert "lesson init" in lesson("check", "--update").stderr
    assert lesson("init", "mine").returncode == 0
    assert before == {path: path.stat().st_mtime for path in package.rglob("*")}

    assert "1. limit 2" in lesson("run", "1").stdout
    assert "выполнился дважды" in lesson("explain", "5", "--lang", "ru").stdout
    graph = "StateGraph(dict).add_node('a', print).add_edge(START, 'a').compile()"
    code = (
        "from langgraph.graph import *; from lessonkit import explain\nwith explain() as seen: "
        f"{graph}.invoke({{}})\nprint(seen.steps)"
    )
    assert "[['a']]" in succeed(program(environment, "python"), "-c", code, cwd=tmp_path)

    mine = tmp_path / "mine"
    progress = json.loads(lesson("practice", "--json", cwd=mine).stdout)["exercises"]
    assert [one["name"] for one in progress] == [f.name for f in Course(ROOT).exercises()]
    assert (
        "Верните имя узла"
        in lesson("grade", "--exercise", "router", "--lang", "ru", cwd=mine).stdout
    )
    assert Course(mine).pins() == Course(ROOT).pins()
    shutil.copyfile(mine / "lesson_03/solution.py", mine / "lesson_03/exercise.py")
    assert lesson("grade", cwd=mine).returncode == 0
    (mine / "mini_repo/more.py").write_text("pass\n")
    codes = [lesson("check", "1", *more, cwd=mine).returncode for more in ([], ["--update"], [])]
    assert codes == [1, 0, 0]
