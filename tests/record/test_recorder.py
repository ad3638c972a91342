"""`with explain()`: what it records, and what it leaves behind."""

import asyncio
import gc
import operator
import sys
import threading
import weakref
from typing import Annotated

import pytest
from langgraph.graph import START, StateGraph
from langgraph.pregel._loop import PregelLoop
from typing_extensions import TypedDict

from lessonkit import explain
from record.debug_stream import agrees_with_the_debug_stream


class State(TypedDict, total=False):
    log: Annotated[list, operator.add]
    thing: object


def note(state):
    return {"log": [1]}


def chain(*names, action=note):
    builder = StateGraph(State).add_sequence([(name, action) for name in names])
    return builder.add_edge(START, names[0]).compile()


def uneven():
    builder = StateGraph(State).add_sequence([("a", note), ("b", note)])
    builder.add_node("join", note)
    builder.add_edge(START, "a").add_edge("a", "join").add_edge("b", "join")
    return builder.compile()


def test_generated_graphs_agree_with_the_debug_stream(runner):
    agrees_with_the_debug_stream(runner)


def test_a_graph_that_was_compiled_earlier_is_recorded_any_number_of_times():
    graph = uneven()
    for _ in range(3):
        with explain() as seen:
            graph.invoke({})
        (finding,) = seen.findings
        assert seen.steps == [["a"], ["b", "join"], ["join"]]
        assert (finding.kind, finding["node"]) == ("join-runs-twice", "join")
        assert finding.place["code"] == 'builder.add_node("join", note)'
        assert "defer=True" in finding.fix and "ran twice" in finding.message
        assert "step 3  join ← edge from b" in str(seen)
        assert [task.after for task in seen.tasks] == [["START"], ["a"], ["a"], ["b"]]


def test_blocks_nest_and_each_sees_only_its_own():
    with explain() as outer:
        chain("first").invoke({})
        print("between")
        with explain() as inner:
            chain("second").invoke({})
        assert outer.steps == [["second"]]
        chain("third").invoke({})
    chain("fourth").invoke({})
    assert (inner.steps, outer.steps) == ([["second"]], [["third"]])
    assert "3 runs" in str(outer) and "between" in str(outer) and "between" not in str(inner)


def test_blocks_around_await_keep_apart_and_a_new_thread_counts():
    async def slowly(state):
        await asyncio.sleep(0.005)

    async def watched(name):
        with explain() as seen:
            await chain(name, f"{name}2", action=slowly).ainvoke({})
        return seen

    async def together():
        unwatched = chain("x", "y", "z", action=slowly).ainvoke({})
        return await asyncio.gather(watched("a"), watched("b"), unwatched)

    one, other, _ = asyncio.run(together())
    assert (one.steps, other.steps) == ([["a"], ["a2"]], [["b"], ["b2"]])
    assert "in 1 run" in str(one) and "in 1 run" in str(other)
    with explain() as seen:
        thread = threading.Thread(target=chain("aside").invoke, args=[{}])
        thread.start()
        thread.join()
    assert seen.steps == [["aside"]]


def test_an_exception_passes_through_and_the_run_is_kept():
    with pytest.raises(ZeroDivisionError), explain() as seen:
        chain("a", action=lambda state: 1 / 0).invoke({})
    assert seen.steps == [["a"]]
    assert "raised ZeroDivisionError" in str(seen)


def test_a_stream_that_outlives_its_block_goes_on_unrecorded():
    with explain() as seen:
        stream = chain("a", "b", "c").stream({})
        next(stream)
    assert len(list(stream)) == 2
    assert seen.steps == [["a"]]


def test_outside_a_block_nothing_is_patched():
    def patched():
        return PregelLoop.tick, StateGraph.compile, vars(sys.stdout).get("write")

    before = patched()
    with explain(), explain():
        assert patched() != before
    assert patched() == before


def test_nothing_that_the_script_dropped_is_kept_alive():
    class Thing:
        pass

    def request():
        thing = Thing()
        chain("a", action=lambda state: {"thing": thing}).invoke({"log": [thing]})
        return weakref.ref(thing)

    with explain() as seen:
        things = [request() for _ in range(3)]
        gc.collect()
        assert [thing() for thing in things] == [None] * 3
    assert seen.steps == [["a"]]
