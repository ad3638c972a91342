"""Real langgraph releases, installed from the package index."""

import json
import sys

import pytest
import uv

from lessonkit.run.runner import Runner
from lessonkit.versions.releases import Releases
from record.debug_stream import agrees_with_the_debug_stream
from support import ROOT, call, explained, lesson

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


@pytest.mark.parametrize("spec", ["1.0.0", "latest"])
def test_the_recorder_sees_the_same_on_other_releases_where_lessonkit_is_absent(runner, spec):
    def findings(runner):
        results = explained(runner, *sorted(ROOT.glob("tests/traps/[cf]*/*.py")))
        return {
            r.document["script"]: sorted((f["kind"], f["line"]) for f in r.findings())
            for r in results
            if "ImportError" not in str(r.document["ending"])  # it needs a later release
        }

    releases = Releases(ROOT)
    python = releases.interpreter(*releases.matching([spec]))
    with Runner(ROOT, python, environment=releases.variables) as other:
        theirs, ours = findings(other), findings(runner)
        assert theirs == {script: ours[script] for script in theirs}
        assert len(theirs) > len(ours) - 10
        if spec == "latest":
            agrees_with_the_debug_stream(other)


def test_explain_runs_a_script_in_its_own_environment(tmp_path):
    call(uv.find_uv_bin(), "venv", "--python", sys.executable, tmp_path / "own")
    call(uv.find_uv_bin(), "pip", "install", "--python", tmp_path / "own", "langgraph")
    assert (
        "make_card ran twice" in lesson("explain", "05_defer", "--python", tmp_path / "own").stdout
    )
