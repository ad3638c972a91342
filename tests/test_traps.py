import json
from pathlib import Path

import pytest

from lessonkit.traps.finding import SECTIONS
from support import ROOT, explained, graph_script

TRAPS = ROOT / "tests/traps"
INDEX = {case["file"]: case for case in json.loads((TRAPS / "index.json").read_bytes())}
# An empty fan-out cuts a loop short. From outside that looks like a loop that ran out of work.
MISSED = pytest.mark.xfail(reason="a known miss", strict=True)


def names(folder):
    return sorted(path.name for path in (TRAPS / folder).glob("*.py"))


@pytest.fixture(scope="module")
def results(runner):
    scripts = sorted(TRAPS.glob("*/*.py"))
    return {(e.script.parent.name, e.script.name): e for e in explained(runner, *scripts)}


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[MISSED] * (n == "milk_round.py")) for n in names("cases")]
)
def test_a_trap_is_named_on_its_node_and_line(results, name):
    case, result = INDEX[name], results["cases", name]
    assert result.exit_code == case["exit_code"]
    assert {finding.kind for finding in result.findings} == {case["kind"]}
    finding = next(finding for finding in result.findings if finding.node in case["nodes"])
    assert Path(finding.place["file"]) == result.script
    assert finding.place["line"] > 1


@pytest.mark.parametrize("name", names("fixed"))
def test_a_repair_is_free_of_its_trap(results, name):
    result = results["fixed", name]
    assert result.trace.runs
    assert INDEX[name]["kind"] not in [finding.kind for finding in result.findings]


@pytest.mark.parametrize("name", names("clean"))
def test_a_correct_script_gets_no_finding(results, name):
    result = results["clean", name]
    assert result.trace.runs
    assert (result.exit_code, result.findings) == (0, [])


def test_every_kind_has_cases():
    assert {case["kind"] for case in INDEX.values()} == set(SECTIONS)


def test_a_finding_uses_the_runs_own_names_and_values(results):
    (finding,) = results["cases", "taxi_fare.py"].findings
    assert finding.what == "meter returned night_fee=5, and it was dropped"
    assert finding.fix == "Add night_fee to Ride."
    source = (TRAPS / "cases/taxi_fare.py").read_text().splitlines()
    assert '"night_fee": 5' in source[finding.place["line"] - 1]


@pytest.mark.parametrize(
    ("script", "kinds"),
    [
        ("01_conditional_edges.py", []),
        ("02_command.py", ["command-plus-static-edge"]),
        ("03_picture.py", ["unknown-destination"]),
        ("04_send.py", ["empty-fan-out"]),
        ("05_defer.py", ["join-runs-twice", "join-never-runs"]),
        ("solution.py", []),
        ("extras/06_loop.py", []),
        ("extras/11_big_repo.py", []),
    ],
)
def test_the_examples_show_the_traps_that_they_teach(runner, script, kinds):
    (result,) = explained(runner, ROOT / "lesson_03" / script)
    assert [finding.kind for finding in result.findings] == kinds


def test_a_builder_that_changes_after_compiling_does_not_change_the_graph(runner, tmp_path):
    script = graph_script(
        tmp_path,
        """
        b.add_node("pick", lambda s: Command(goto="a"), destinations=("a", "b"))
        b.add_node("a", lambda s: None).add_node("b", lambda s: None).add_edge(START, "pick")
        right = b.compile()
        b.add_edge("pick", "b")
        right.with_config(tags=["a copy"]).invoke({})
        """,
    )
    (result,) = explained(runner, script)
    assert (len(result.trace.runs), result.findings) == (1, [])
