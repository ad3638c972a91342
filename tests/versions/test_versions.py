"""`lesson versions` against a package index on this machine, whose releases are stand-ins."""

import functools
import http.server
import json
import os
import socket
import sys
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import edit, lesson, posix_only, write

WARNS = "import warnings; warnings.warn('old'); WORD = 'Bob'"
RELEASES = {
    "0.8": "raise TypeError('cannot work')",
    "0.9": "WORD = 'Bob'",  # needs a package that the index lacks
    "1.0": WARNS,
    "1.1": WARNS,
    "1.2": "WORD = 'Bob'",
    "1.3": "WORD = 'Bob'",
    "1.4": "",  # yanked
    "1.5": "WORD = 'Eve'",
    "1.6": "WORD = 'Eve'",
    "2.0rc1": "",
}


# Stands in for pip where the environment has none, as one made by uv has not.
PIP = "#!{python}\nprint(\"install.index-url='{index}'\")\n"


class Quiet(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        refusal = self.path.split("/")[1]
        self.send_error(int(refusal)) if refusal in ("401", "403") else super().do_GET()

    def log_message(self, *args):
        pass


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    root, links = tmp_path_factory.mktemp("index"), ""
    for version, source in RELEASES.items():
        name, info = f"langgraph-{version}-py3-none-any.whl", f"langgraph-{version}.dist-info"
        metadata = f"Metadata-Version: 2.1\nName: langgraph\nVersion: {version}\n"
        with zipfile.ZipFile(root / name, "w") as wheel:
            wheel.writestr("langgraph/graph.py", source)
            wheel.writestr(
                f"{info}/METADATA", metadata + "Requires-Dist: absent\n" * (version == "0.9")
            )
            wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
            wheel.writestr(f"{info}/RECORD", "")
        links += f'<a href="/{name}" {"data-yanked" * (version == "1.4")}>{name}</a>'
    write(root / "langgraph/index.html", links)
    handler = functools.partial(Quiet, directory=root)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture
def course(tiny, index, tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("UV_", "PIP_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("UV_NO_CONFIG", "1")
    monkeypatch.setenv("UV_DEFAULT_INDEX", index)
    monkeypatch.setenv("UV_CACHE_DIR", str(tmp_path / "uv"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("LESSON_CACHE_DIR", str(tmp_path / "cache"))
    write(tiny / "requirements.txt", "langgraph==1.2\n")
    edit(tiny / "lesson_07/01_hello.py", '"Bob"', "__import__('langgraph.graph').graph.WORD")
    return tiny


def verdicts(course, *specs):
    result = lesson("versions", "--json", *specs, cwd=course)
    found = {r["langgraph"]: r["verdict"] for r in json.loads(result.stdout)["releases"]}
    assert result.returncode == int(set(found.values()) != {"same"})
    return found


def test_the_default_is_the_pin_and_the_latest(course):
    assert verdicts(course) == {"1.2": "same", "1.6": "differs"}


def test_yanked_releases_and_pre_releases_count_only_when_named(course):
    assert list(verdicts(course, ">=1.3")) == ["1.3", "1.5", "1.6"]
    assert verdicts(course, "1.4", "2.0rc1") == {"1.4": "crashes", "2.0rc1": "crashes"}


def test_the_report_folds_neighbours_and_names_the_first_change(course, tmp_path):
    before = {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}
    summary = tmp_path / "summary.md"
    result = lesson("versions", ">=1.0", cwd=course, GITHUB_STEP_SUMMARY=str(summary))
    title, row = result.stdout.splitlines()[:2]
    assert " ".join(title.split()) == "langgraph 1.0, 1.1 1.2, 1.3 1.5, 1.6"
    assert row.split() == ["01_hello.py", "warns", "same", "differs"]
    change = result.stdout.partition("From 1.5\n")[2]
    assert "+ 2. привет, Eve" in change
    assert "safe to bump to 1.3" in change
    assert "reread 2 blocks:\n  lesson_07/README.md:9, lesson_07/README.ru.md:9" in change
    assert "[6/6]" in result.stderr
    assert "| **warns** | same | **differs** |" in summary.read_text(encoding="utf-8")
    assert before == {path: path.read_bytes() for path in course.rglob("*") if path.is_file()}


def test_a_broken_release_is_untestable_with_its_reason(course):
    result = lesson("versions", "0.8", "0.9", "--json", cwd=course)
    old, new = json.loads(result.stdout)["releases"]
    assert result.returncode == 1
    assert old["verdict"] == new["verdict"] == old["scripts"][0]["verdict"] == "untestable"
    assert old["reason"] == "it cannot be imported: TypeError: cannot work"
    assert "cannot be installed" in new["reason"] and "absent" in new["reason"]


def test_only_the_output_is_judged(course):
    edit(course / "lesson_07/01_hello.py", "(name):", "(name):  # a stale excerpt")
    assert verdicts(course, "1.3") == {"1.3": "same"}


@pytest.mark.parametrize("spec", ["7.7", ">7"])
def test_an_unknown_version_gets_one_line(course, spec):
    result = lesson("versions", spec, cwd=course)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert f"has no langgraph {spec}" in result.stderr


def test_no_network_gets_one_line_without_the_password(course):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://me:secret@127.0.0.1:{closed.getsockname()[1]}/"
        result = lesson("versions", cwd=course, UV_DEFAULT_INDEX=url, UV_HTTP_RETRIES="0")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert "cannot be reached" in result.stderr and "secret" not in result.stderr


@posix_only
def test_pips_index_is_used_when_uv_has_none(course, index, tmp_path, monkeypatch):
    monkeypatch.delenv("UV_DEFAULT_INDEX")
    monkeypatch.setenv(
        "PIP_CONFIG_FILE", str(write(tmp_path / "pip.conf", f"[install]\nindex-url={index}"))
    )
    pip = write(tmp_path / "bin/pip", PIP.format(python=sys.executable, index=index))
    pip.chmod(0o755)
    monkeypatch.setenv("PATH", f"{pip.parent}{os.pathsep}{os.environ['PATH']}")
    assert verdicts(course, "latest") == {"1.6": "differs"}


def test_two_runs_at_once_share_the_cache(course):
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda _: verdicts(course, "1.2", "1.3"), range(3)))
    assert results == [{"1.2": "same", "1.3": "same"}] * 3


def test_an_environment_is_used_again(course, tmp_path):
    verdicts(course, "1.3")
    (site,) = (path for path in (tmp_path / "cache").glob("archive*/*/**/site-packages/langgraph"))
    write(site / "graph/__init__.py", "WORD = 'x'")
    assert verdicts(course, "1.3") == {"1.3": "differs"}


@pytest.mark.parametrize("status", ["401", "403"])
def test_an_index_that_refuses_access_is_not_called_unreachable_or_empty(course, index, status):
    result = lesson("versions", cwd=course, UV_DEFAULT_INDEX=f"{index}{status}/")
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert f"refused access ({status}" in result.stderr
