"""The timeline says what ran, when, why, and what it wrote."""

import random

import pytest

from lessonkit.report import folding, mermaid
from support import as_text, explained, graph_script, one_line


def shown(runner, folder, body):
    return as_text(*explained(runner, graph_script(folder, body)))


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
    tasks = [
        task for run in result.document["runs"] for step in run["steps"] for task in step["tasks"]
    ]
    assert [(t["node"], t["wrote"], t["printed"]) for t in tasks] == [
        ("a", [{"key": "n", "value": 2}], "in a\n")
    ] * 6
    assert all("g.batch" in run["place"]["code"] for run in result.document["runs"][-2:])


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
    assert "with 'yes'" in resumed and "starts again from its first line" in resumed
    assert "wrote value = 'yes'" in resumed and "not run again" in resumed
    assert "join ← list edge from ask and work" in resumed
    assert "None of the known traps" in resumed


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
    assert "try 1 raised ZeroDivisionError" in text and "wrote value = 1.0" in text
    assert text.count("raised ZeroDivisionError") == 2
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
    assert "stopped before its end" in text and "None of the known traps" in text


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


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("set()", "set()"),
        ("(1,)", "(1,)"),
        ("2.0", "2.0"),
        ("list(range(1000))", "[0, 1, 2, …+996, 999]"),
        ("(d := OrderedDict(a=1, b=2), d.move_to_end('a'))[0]", "{'b': 2, 'a': 1}"),
        ("namedtuple('Point', 'x y')(1, 2)", "Point(x=1, y=2)"),
        ("object()", "<object>"),
        (
            "[ToolMessage('no', name='find', tool_call_id='1', status='error')]",
            "[tool find (error): 'no']",
        ),
    ],
)
def test_a_value_is_shown_as_it_is(runner, tmp_path, value, text):
    body = f"""
    from collections import OrderedDict, namedtuple
    from langchain_core.messages import ToolMessage
    b.add_node("a", lambda s: {{"value": {value}}}).add_edge(START, "a").compile().invoke({{}})
    """
    assert f"wrote value = {text}\n" in shown(runner, tmp_path, body)


def test_a_drain_and_a_cached_node_are_called_what_they_are(runner, tmp_path):
    body = """
    from langgraph.cache.memory import InMemoryCache
    from langgraph.errors import GraphDrained
    from langgraph.runtime import RunControl
    from langgraph.types import CachePolicy
    control = RunControl()
    b.add_node("a", lambda s: control.request_drain() or {"value": 1}, cache_policy=CachePolicy())
    b.add_node("b", lambda s: None).add_edge(START, "a").add_edge("a", "b")
    g = b.compile(cache=InMemoryCache())
    try:
        g.invoke({}, control=control)
    except GraphDrained:
        g.invoke({})
    """
    text = one_line(shown(runner, tmp_path, body))
    assert "stopped on request, between steps; never started: b" in text and "failed" not in text
    assert "its writes came from the cache step 2 b ← edge from a" in text


def test_many_subgraph_runs_are_counted(runner, tmp_path):
    body = """
    inner = StateGraph(State).add_node("i", lambda s: None).add_edge(START, "i").compile()
    b.add_node("a", lambda s: [inner.invoke({"value": n}) for n in range(9)] and None)
    b.add_edge(START, "a").compile().invoke({})
    """
    assert "5 more runs of a subgraph are left out" in shown(runner, tmp_path, body)


def test_a_folder_named_like_a_librarys_is_still_the_users(runner, tmp_path):
    body = 'b.add_node("a", lambda s: {"valeu": 1}).add_edge(START, "a").compile().invoke({})'
    (result,) = explained(runner, graph_script(tmp_path / "my-packages", body))
    assert [finding["place"]["code"] for finding in result.findings()] == [body]


def test_an_update_for_the_parent_is_judged_by_the_parents_keys(runner, tmp_path):
    script = graph_script(
        tmp_path,
        """
        class Inner(TypedDict):
            log: list
        leave = Command(graph=Command.PARENT, update={"value": 1, "valeu": 2})
        inner = StateGraph(Inner).add_node("leave", lambda s: leave).add_edge(START, "leave")
        b.add_node("inner", inner.compile()).add_edge(START, "inner").compile().invoke({"log": []})
        """,
    )
    (result,) = explained(runner, script)
    assert "dropped value" not in as_text(result)
    assert [finding["what"] for finding in result.findings()] == [
        "inner returned valeu=2, and it was dropped"
    ]
