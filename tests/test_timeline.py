"""The timeline says what ran, when, why, and what it wrote."""

import json
import random

import pytest

from lessonkit.explain import Explanation
from lessonkit.runner import Job
from lessonkit.views import folding, mermaid, terminal
from lessonkit.views.timeline import Timeline
from support import ROOT, explained, graph_script


def shown(runner, folder, body):
    (result,) = explained(runner, graph_script(folder, body))
    return terminal.as_block(Timeline(result, 80, folder).report([]))


def agrees_with_the_debug_stream(runner):
    script = ROOT / "tests/generated_graphs.py"
    (result,) = runner.run([Job("traced", {"path": str(script), "args": []})])
    trace = Explanation.of(script, result.exit_code, result.records).trace
    truths = [json.loads(line) for line in result.stdout.splitlines()]
    ways = set()
    for run, truth in zip(trace.runs, truths, strict=True):
        tasks = [(step["step"], task) for step in run["steps"] for task in step["tasks"]]
        assert sorted([step, task["node"]] for step, task in tasks) == truth["tasks"]
        for step, task in tasks:
            assert task["wrote"] == {"log": repr([task["node"]])}
            assert task["causes"]
            for cause in task["causes"]:
                assert [cause["node"], cause["how"], task["node"]] in truth["wired"]
                assert trace.tasks[cause["task"]]["node"] == cause["node"]
                may_wait = cause["how"] == "list edge" or (
                    cause["how"] != "Send" and trace.graph(run)["nodes"][task["node"]]["deferred"]
                )
                gap = step - trace.step[cause["task"]]
                assert gap >= 1 if may_wait else gap == 1
                ways.add(cause["how"])
    assert ways == {"edge", "router", "goto", "Send", "list edge"}


def test_generated_graphs_agree_with_the_debug_stream(runner):
    agrees_with_the_debug_stream(runner)


@pytest.mark.parametrize(
    "schema",
    [
        "class S(TypedDict):\n    n: int",
        "@dataclass(slots=True)\nclass S:\n    n: int",
        "from pydantic import BaseModel\nclass S(BaseModel):\n    n: int",
    ],
)
def test_each_way_to_run_and_each_kind_of_state(runner, tmp_path, schema):
    body = """
g = StateGraph(S).add_node("a", lambda s: print("in a") or {"n": 2}).add_edge(START, "a").compile()
async def later():
    await g.ainvoke({"n": 1})
    return [event async for event in g.astream({"n": 1})]
g.invoke({"n": 1}), list(g.stream({"n": 1})), asyncio.run(later()), g.batch([{"n": 1}] * 2)
"""
    (result,) = explained(runner, graph_script(tmp_path, schema + body))
    tasks = [task for run in result.trace.runs for step in run["steps"] for task in step["tasks"]]
    assert [(t["node"], t["wrote"], t["printed"]) for t in tasks] == [
        ("a", {"n": "2"}, "in a\n")
    ] * 6


def test_an_interrupt_and_its_resumption(runner, tmp_path):
    text = shown(
        runner,
        tmp_path,
        """
        from langgraph.checkpoint.memory import InMemorySaver
        b.add_node("ask", lambda s: {"value": interrupt("sure?")}).add_node("work", lambda s: {})
        b.add_node("join", lambda s: None).add_edge(START, "ask").add_edge(START, "work")
        g = b.add_edge(["ask", "work"], "join").compile(checkpointer=InMemorySaver())
        config = {"configurable": {"thread_id": "1"}}
        g.invoke({}, config), g.invoke(Command(resume="yes"), config)
        """,
    )
    paused, resumed = text.split("Run 2 of 2")
    assert "interrupted: 'sure?'" in paused and "paused at an interrupt" in paused
    assert "wrote value = 'yes'" in resumed and "not run again" in resumed
    assert "join ← list edge from ask and work" in resumed
    assert "No traps" in resumed


def test_a_subgraph_is_shown_inside_its_task_up_to_its_crash(runner, tmp_path):
    text = shown(
        runner,
        tmp_path,
        """
        inner = StateGraph(State).add_node("divide", lambda s: 1 / 0).add_edge(START, "divide")
        b.add_node("outer", inner.compile()).add_edge(START, "outer").compile().invoke({})
        """,
    )
    assert "│ step 1  divide ← edge from START" in text
    assert "outer ✗" in text
    assert "crashed" in text and "script.py:14" in text and "ZeroDivisionError" in text


def test_retries_and_error_handlers(runner, tmp_path):
    text = shown(
        runner,
        tmp_path,
        """
        from langgraph.types import RetryPolicy
        tries = iter([0, 1])
        again = RetryPolicy(initial_interval=0, jitter=False, retry_on=ZeroDivisionError)
        b.add_node("flaky", lambda s: {"value": 1 / next(tries)}, retry_policy=again)
        b.add_node("bad", lambda s: 1 / 0, error_handler=lambda s: Command(goto="last"))
        b.add_node("last", lambda s: None).add_edge(START, "flaky").add_edge("flaky", "bad")
        b.compile().invoke({})
        """,
    )
    assert text.count("raised ZeroDivisionError") == 1 and "wrote value = 1.0" in text
    assert "__error_handler__bad ← error from bad" in text
    assert "last ← goto from __error_handler__bad" in text


def test_a_stream_that_is_left_early_is_no_trap(runner, tmp_path):
    text = shown(
        runner,
        tmp_path,
        """
        b.add_sequence([(name, lambda s: {"value": 1}) for name in "abc"]).add_edge(START, "a")
        b.add_node("join", lambda s: None).add_edge(["a", "c"], "join")
        stream = b.compile().stream({})
        next(stream), next(stream)
        """,
    )
    assert "stopped before its end" in text and "No traps" in text


@pytest.mark.parametrize(
    ("body", "folded"),
    [
        (
            'b.add_conditional_edges(START, lambda s: [Send("a", n) for n in range(300)], ["a"])',
            "a x 300 ← Send from START",
        ),
        (
            'b.add_edge(START, "a").add_edge("a", "b")\n'
            'route = lambda s: "a" if len(s["log"]) < 600 else END\n'
            'b.add_conditional_edges("b", route, ["a", END])',
            "steps 3 to 598: a x 298 and b x 298",
        ),
        (
            'import random; pick = random.Random(1).choice; b.add_edge(START, "a")\n'
            'route = lambda s: pick("ab") if len(s["log"]) < 600 else END\n'
            'for n in "ab": b.add_conditional_edges(n, route, ["a", "b", END])',
            "step 600",
        ),
        ('b.add_edge(START, "a")\nfor _ in range(99): b.compile().invoke({})', "Runs 2 to 99"),
    ],
)
def test_wide_and_long_runs_are_folded(runner, tmp_path, body, folded):
    nodes = 'for n in "ab": b.add_node(n, lambda s: {"log": [1]})\n'
    text = shown(
        runner, tmp_path, f'{nodes}{body}\nb.compile().invoke({{}}, {{"recursion_limit": 700}})'
    )
    assert folded in text
    assert text.count("\n") <= 150


@pytest.mark.parametrize("seed", range(50))
def test_folding_accounts_for_every_step_once(seed):
    rng = random.Random(seed)
    pieces = ["a", "ab", "abc", "d"]
    signatures = "".join(rng.choice(pieces) * rng.randint(1, 9) for _ in range(rng.randint(0, 12)))
    entries = folding.fold(signatures, 18)
    spans = [range(e.start, e.stop) if isinstance(e, folding.Fold) else [e] for e in entries]
    assert [index for span in spans for index in span] == list(range(len(signatures)))
    assert len(entries) <= 19


def test_names_and_values_stay_text(runner, tmp_path):
    text = shown(
        runner,
        tmp_path,
        r"""
        name = '\x1b[2J"] --> x["<b>\n'
        b.add_node(name, lambda s: print("\x1b]0;title\x07") or {"value": "[red]\x1b[31m"})
        b.add_edge(START, name).compile().invoke({})
        """,
    )
    assert "\x1b" not in text and "\x07" not in text
    assert r'\x1b[2J"] --> x["<b>\n ← edge from START' in text
    assert r"[red]\x1b[31m" in text
    assert mermaid.quoted('"]<b>`|%%') == '"#34;#93;#60;b#62;#96;#124;#37;#37;"'
