import json

import pytest

from lessonkit.traps import RULES
from support import ROOT, as_text, explained, graph_script, one_line

TRAPS = ROOT / "tests/traps"
INDEX = {case["file"]: case for case in json.loads((TRAPS / "index.json").read_bytes())}
FIELD = {case["file"]: case for case in json.loads((TRAPS / "field/index.json").read_bytes())}
# An empty fan-out cuts a loop short. From outside that looks like a loop that ran out of work.
MISSED = pytest.mark.xfail(reason="a known miss", strict=True)


def names(folder):
    return sorted(path.name for path in (TRAPS / folder).glob("*.py"))


def kinds(result):
    return {finding["kind"] for finding in result.findings()}


@pytest.fixture(scope="module")
def results(runner):
    scripts = sorted(TRAPS.glob("*/**/*.py"))
    keys = [script.relative_to(TRAPS).as_posix() for script in scripts]
    return dict(zip(keys, explained(runner, *scripts), strict=True))


def expect_finding(result, case, path):
    nodes = case.get("nodes")
    finding = next(
        f
        for f in result.findings()
        if f["kind"] == case["kind"] and f["node"] in (nodes or [f["node"]])
    )
    lines = path.read_text(encoding="utf-8").splitlines()
    assert finding["place"]["file"] == str(path)
    assert lines[finding["line"] - 1].strip() == case["code"]


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[MISSED] * (n == "milk_round.py")) for n in names("cases")]
)
def test_a_trap_is_named_on_its_node_and_line(results, name):
    case, result = INDEX[name], results[f"cases/{name}"]
    assert (result.document["exit_code"], kinds(result)) == (case["exit_code"], {case["kind"]})
    expect_finding(result, case, TRAPS / "cases" / name)


@pytest.mark.parametrize("name", names("field"))
def test_a_case_from_the_field_is_told_truly(results, name):
    case, result = FIELD[name], results[f"field/{name}"]
    text = one_line(as_text(result))
    assert result.document["exit_code"] == case["exit_code"]
    assert [part for part in case.get("shows", ()) if part not in text] == []
    assert [part for part in case.get("never", ()) if part in text] == []
    if "kind" in case:
        expect_finding(result, case, TRAPS / "field" / name)
    else:
        assert kinds(result) == set()


@pytest.mark.parametrize("name", names("fixed"))
def test_a_repair_is_free_of_its_trap(results, name):
    result = results[f"fixed/{name}"]
    assert result.runs() and INDEX[name]["kind"] not in kinds(result)


@pytest.mark.parametrize(
    "name", [f"{folder}/{n}" for folder in ("clean", "field/fixed") for n in names(folder)]
)
def test_a_correct_script_gets_no_finding(results, name):
    result = results[name]
    assert result.runs()
    assert (result.document["exit_code"], kinds(result)) == (0, set())


def test_every_kind_has_cases():
    assert {case["kind"] for case in [*INDEX.values(), *FIELD.values()] if "kind" in case} == set(
        RULES
    )


def test_a_finding_uses_the_runs_own_names_and_values(results):
    (finding,) = results["cases/taxi_fare.py"].findings()
    assert finding["what"] == "meter returned night_fee=5, and it was dropped"
    assert finding["fix"] == "Add night_fee to Ride."


@pytest.mark.parametrize(
    ("script", "expected"),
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
def test_the_examples_show_the_traps_that_they_teach(runner, script, expected):
    (result,) = explained(runner, ROOT / "lesson_03" / script)
    assert [finding["kind"] for finding in result.findings()] == expected


@pytest.mark.parametrize(
    "edit",
    [
        "g.invoke(said, thread); g.update_state(thread, removal)",
        "g.invoke(said, thread); g.invoke(Command(update=removal), thread)",
        "g.update_state(thread, said, 'a'); g.update_state(thread, removal, 'a'); "
        "g.invoke({}, thread)",
    ],
)
def test_a_removal_by_an_edit_is_judged_by_what_the_reducer_made_of_it(runner, tmp_path, edit):
    body = """
    from langchain_core.messages import AIMessage, RemoveMessage
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.graph import add_messages
    b = StateGraph(TypedDict("Chat", {"log": Annotated[list, REDUCER]}))
    g = b.add_node("a", lambda s: None).add_edge(START, "a").compile(InMemorySaver())
    said, removal = {"log": [AIMessage("hi", id="1")]}, {"log": [RemoveMessage("1")]}
    thread = {"configurable": {"thread_id": "t"}}
    """
    scripts = [
        graph_script(tmp_path, body.replace("REDUCER", f"lambda a, b: {result}") + edit, f"{n}.py")
        for n, result in enumerate(["a + b", "add_messages(a, b)"])
    ]
    kept, obeyed = explained(runner, *scripts)
    assert (kinds(kept), kinds(obeyed)) == ({"remove-message-ignored"}, set())
    assert obeyed.document["exit_code"] == 0


def test_a_node_that_is_not_written_yet_may_lead_anywhere(runner, tmp_path):
    script = graph_script(
        tmp_path,
        """
        def pick(state) -> Command:
            raise NotImplementedError
        b.add_node(pick).add_node("a", print).add_edge(START, "pick").compile().invoke({})
        """,
    )
    (result,) = explained(runner, script)
    assert (result.document["exit_code"], len(result.runs()), result.findings()) == (1, 1, [])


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
    assert (len(result.runs()), result.findings()) == (1, [])
