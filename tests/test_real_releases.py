"""Real langgraph releases, installed from the package index."""

import json

import pytest

from lessonkit.releases import Releases
from lessonkit.runner import Runner
from support import ROOT, explained, lesson
from test_timeline import agrees_with_the_debug_stream

pytestmark = pytest.mark.network
KNOWN = {  # the verdicts on examples 01 to 05
    "0.4.10": "same same warns crashes same",
    "0.5.1": "untestable " * 5,
    "1.0.0": "warns " * 5,
    "1.1.10": "same " * 5,
    "1.3.6": "same " * 5,
}


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("LESSON_CACHE_DIR", str(tmp_path_factory.getbasetemp() / "releases"))


def test_known_releases_get_their_known_verdicts():
    result = lesson("versions", "--json", *KNOWN, *(f"--only={n}" for n in range(1, 6)))
    found = {
        release["langgraph"]: [script["verdict"] for script in release["scripts"]]
        for release in json.loads(result.stdout)["releases"]
    }
    assert found == {version: verdicts.split() for version, verdicts in KNOWN.items()}


def test_the_tracer_sees_the_same_on_the_latest_release_where_lessonkit_is_absent(runner):
    def findings(runner):
        results = explained(runner, *sorted(ROOT.glob("tests/traps/*/*.py")))
        return [(r.script, [(f.kind, f.node) for f in r.findings]) for r in results]

    releases = Releases(ROOT)
    with releases.environment(*releases.matching(["latest"])) as python:
        with Runner(ROOT, python) as latest:
            assert findings(latest) == findings(runner)
            agrees_with_the_debug_stream(latest)
        assert "make_card ran twice" in lesson("explain", "05_defer", "--python", python).stdout
