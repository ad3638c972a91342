"""For each kind, doing what its fix says gives a script that runs rightly."""

import pytest

from lessonkit.report.assemble import Explanation
from lessonkit.traps import RULES
from support import graph_script, recorded

NOTE = 'def note(name): return lambda s: {"log": [name]}\n'
NODES = NOTE + 'for n in "abc": b.add_node(n, note(n))\n'
LOG = '\nprint(b.compile().invoke({})["log"])'
CHAT = """
from langchain_core.messages import AIMessage, HumanMessage, RemoveMessage
from langgraph.graph.message import add_messages
class Chat(TypedDict):
    messages: {declared}
g = StateGraph(Chat).add_node("a", lambda s: {{"messages": [{written}]}}).add_edge(START, "a")
print([m.content for m in g.compile().invoke({{"messages": [HumanMessage("hi", id="1")]}})["messages"]])
"""
PAUSE = """
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.errors import GraphBubbleUp
def ask(s):
    {body}
b.add_node("a", lambda s: {{"log": ["a"]}}).add_node(ask).add_edge(START, "a").add_edge("a", "ask")
g, thread = b.compile(InMemorySaver(){pause}), {{"configurable": {{"thread_id": "1"}}}}
g.invoke({{}}, thread)
print(g.invoke({again}, thread)["log"])
"""
SENDS = 'b.add_conditional_edges("b", lambda s: [Send("c", {})] * 2, ["c"])\n'
SEPARATE = 'b.add_edge("a", "j").add_edge("c", "j")'
LOOP = """
b.add_node("a", lambda s: {"value": s["value"] + 1}).add_edge(START, "a")
b.add_conditional_edges("a", lambda s: END if s["value"] == 3 else "a", ["a", END])
print(b.compile().invoke({"value": 0}, {"recursion_limit": 3})["value"])
"""

# kind, the script, words of the fix, the edits that they ask for, and the right output
CASES = [
    ("join-runs-twice", NODES + 'b.add_node("j", note("j")).add_edge(START, "a").add_edge(START, "b").add_edge("b", "c")\n' + SEPARATE + LOG,
     'add_node("j", ..., defer=True)', [('note("j")', 'note("j"), defer=True')], "['a', 'b', 'c', 'j']"),
    ("join-runs-twice", NODES + 'b.add_node("j", note("j")).add_edge(START, "a").add_edge(START, "b")\n' + SENDS + SEPARATE + LOG,
     'add_edge(["a", "c"], "j")', [(SEPARATE, 'b.add_edge(["a", "c"], "j")')], "['a', 'b', 'c', 'c', 'j']"),
    ("deferred-runs-early", NODES + 'b.add_node("j", note("j"), defer=True).add_edge(START, "a").add_edge(START, "b")\n' + SENDS + SEPARATE + LOG,
     'add_edge(["a", "c"], "j")', [(SEPARATE, 'b.add_edge(["a", "c"], "j")')], "['a', 'b', 'c', 'c', 'j']"),
    ("deferred-runs-early", NOTE + 'b.add_node("a", note("a")).add_edge(START, "a").add_edge("a", "c")\nfor n in "cj": b.add_node(n, note(n), defer=True)\n' + SEPARATE + LOG,
     'add_edge(["a", "c"], "j")', [(SEPARATE, 'b.add_edge(["a", "c"], "j")')], "['a', 'c', 'j']"),
    ("join-never-runs", NODES + 'b.add_node("j", note("j")).add_conditional_edges(START, lambda s: "a", ["a", "b"]).add_edge("b", "c")\nb.add_edge(["a", "c"], "j")' + LOG,
     'a separate add_edge from each of them, and add_node("j", ..., defer=True)', [('b.add_edge(["a", "c"], "j")', SEPARATE), ('note("j")', 'note("j"), defer=True')], "['a', 'j']"),
    ("empty-fan-out", NODES + 'b.add_edge(START, "a").add_edge("b", "c")\nb.add_conditional_edges("a", lambda s: [Send("b", x) for x in []], ["b"])' + LOG,
     'return sends or "c"`, and list that node', [('in []], ["b"]', 'in []] or "c", ["b", "c"]')], "['a', 'c']"),
    ("send-payload-missing-key", 'b.add_node("a", lambda s: {"log": [s["value"]]})\nb.add_conditional_edges(START, lambda s: Send("a", {"n": 1}), ["a"])\nprint(b.compile().invoke({"value": 7})["log"])',
     'Send("a", {..., "value": ...})', [('"n": 1', '"n": 1, "value": s["value"]')], "[7]"),
    ("command-plus-static-edge", NODES + 'b.add_node("p", lambda s: Command(goto="a"), destinations=("a", "b", "c")).add_edge(START, "p")\nb.add_edge("p", "b")' + LOG,
     'Remove add_edge("p", "b")', [('b.add_edge("p", "b")', "")], "['a']"),
    ("router-plus-static-edge", NODES + 'b.add_edge(START, "a").add_conditional_edges("a", lambda s: "c", ["b", "c"])\nb.add_edge("a", "b")' + LOG,
     'Remove add_edge("a", "b")', [('b.add_edge("a", "b")', "")], "['a', 'c']"),
    ("route-not-in-path-map", NODES + 'b.add_edge(START, "a").add_conditional_edges("a", lambda s: END, ["b", "c"])' + LOG,
     "Add END there", [('["b", "c"]', '["b", "c", END]')], "['a']"),
    ("router-sees-partial-state", NODES + 'class Narrow(TypedDict):\n    log: Annotated[list, operator.add]\ndef route(state: Narrow): return "a" if state.get("value") else "b"\nb.add_conditional_edges(START, route, ["a", "b", "c"])\nprint(b.compile().invoke({"value": 1})["log"])',
     "(state: State)", [("state: Narrow", "state: State")], "['a']"),
    ("unknown-destination", 'b.add_node("scan", lambda s: {"log": [1]}).add_node("p", lambda s: Command(goto="scna"), destinations=("scan",)).add_edge(START, "p")' + LOG,
     'Did you mean "scan"?', [("scna", "scan")], "[1]"),
    ("unknown-destination", NODES + 'sends = [Send("a", {})]\nb.add_node("p", lambda s: Command(goto=[sends, "b"]), destinations=tuple("abc")).add_edge(START, "p")' + LOG,
     "goto=[*sends,", [("[sends,", "[*sends,")], "['b', 'a']"),
    ("edge-missing-from-drawing", 'b.add_node("a", lambda s: {"log": [1]}).add_edge(START, "a")\nb.add_conditional_edges("a", lambda s: "a" if len(s["log"]) < 2 else "end")\ng = b.compile()\nprint(g.invoke({})["log"], len(g.get_graph().edges))',
     '..., ["a", END])', [('else "end")', 'else END, ["a", END])')], "[1, 1] 3"),
    ("recursion-limit", LOOP, '{"recursion_limit": 8}', [('limit": 3', 'limit": 8')], "3"),
    ("recursion-limit", LOOP.replace("+ 1", "+ 2"), "compared with >=", [("== 3", ">= 3")], "4"),
    ("recursion-limit", 'from langgraph.types import Overwrite\nb.add_node("a", lambda s: {"log": []}).add_edge(START, "a")\nb.add_conditional_edges("a", lambda s: "a" if s["log"] else END, ["a", END])\nprint(b.compile().invoke({"log": [1]}, {"recursion_limit": 5})["log"])',
     "Overwrite([])", [('"log": []', '"log": Overwrite([])')], "[]"),
    ("concurrent-write", 'class S(TypedDict):\n    price: int\ng = StateGraph(S)\nfor n in "ab": g.add_node(n, lambda s: {"price": 1}).add_edge(START, n)\nprint(g.compile().invoke({}))',
     "price: Annotated[list, operator.add], and write lists", [("price: int", "price: Annotated[list, operator.add]"), ('"price": 1', '"price": [1]')], "{'price': [1, 1]}"),
    ("unknown-update-key", 'class S(TypedDict):\n    km: int\nprint(StateGraph(S).add_node("a", lambda s: {"fee": 5}).add_edge(START, "a").compile().invoke({"km": 1}))',
     "Add fee to S.", [("km: int", "km: int\n    fee: int")], "{'km': 1, 'fee': 5}"),
    ("reducer-echo", 'b.add_node("a", lambda s: {"log": s["log"] + [2]}).add_edge(START, "a")\nprint(b.compile().invoke({"log": [1]})["log"])',
     "Return only what is new in log", [('s["log"] + [2]', "[2]")], "[1, 2]"),
    ("reducer-mutates", 'def add(old, new):\n    old += new\n    return old\nclass S(TypedDict):\n    log: Annotated[list, add]\ng = StateGraph(S).add_node("a", lambda s: {"log": [1]}).add_edge(START, "a")\nprint(g.add_conditional_edges("a", lambda s: END, [END]).compile().invoke({})["log"])',
     "return old + new", [("old += new\n    return old", "return old + new")], "[1]"),
    ("mutation-lost", 'def a(s):\n    s["value"] = 2\nprint(b.add_node(a).add_edge(START, "a").compile().invoke({"value": 1})["value"])',
     'Return the change: {"value": ...}', [('s["value"] = 2', 'return {"value": 2}')], "2"),
    ("parent-command-drops-updates", 'g = StateGraph(State).add_node("w", lambda s: {"value": 2}).add_edge(START, "w").add_edge("w", "x")\ng.add_node("x", lambda s: Command(graph=Command.PARENT, update={}))\nprint(b.add_node("in", g.compile()).add_edge(START, "in").compile().invoke({"value": 1})["value"])',
     'update={..., "value": ...}', [("update={}", 'update={"value": s["value"]}')], "2"),
    ("history-overwritten", CHAT.format(declared="list", written='AIMessage("yes")'),
     "messages: Annotated[list, add_messages]", [("messages: list", "messages: Annotated[list, add_messages]")], "['hi', 'yes']"),
    ("reducer-not-callable", CHAT.format(declared='Annotated[list, "add_messages"]', written='AIMessage("yes")'),
     "without quotes", [('"add_messages"', "add_messages")], "['hi', 'yes']"),
    ("reducer-not-callable", CHAT.format(declared='Annotated[list, operator.add, "the talk"]', written='AIMessage("yes")'),
     "Put add last", [('operator.add, "the talk"', '"the talk", operator.add')], "['hi', 'yes']"),
    ("remove-message-ignored", CHAT.format(declared="Annotated[list, operator.concat]", written='RemoveMessage("1")'),
     "messages: Annotated[list, add_messages]", [("operator.concat", "add_messages")], "[]"),
    ("reducer-type-mismatch", 'b.add_node("a", lambda s: {"log": "x"}).add_edge(START, "a")' + LOG,
     """{"log": ['x']}""", [('"x"', "['x']")], "['x']"),
    ("unknown-input-key", 'b.add_node("a", lambda s: {"log": [s.get("value")]}).add_edge(START, "a")\nprint(b.compile().invoke({"order": {"value": 3}})["log"])',
     "Pass value at the top level", [('{"order": {"value": 3}}', '{"value": 3}')], "[3]"),
    ("key-never-written", 'b.add_node("a", lambda s: {"log": [s["value"]]}).add_edge(START, "a")' + LOG,
     'state.get("value", default)', [('s["value"]', 's.get("value", 0)')], "[0]"),
    ("bad-node-return", 'b.add_node("a", lambda s: "b", destinations=("b",)).add_node("b", lambda s: {"log": [1]}).add_edge(START, "a")' + LOG,
     "return Command(goto=...)", [('s: "b"', 's: Command(goto="b")')], "[1]"),
    ("bad-node-return", 'async def work(): return {"log": [1]}\ndef a(s): return work()\nprint(b.add_node(a).add_edge(START, "a").compile().invoke({})["log"])',
     "`async def`, await that call in it, and run the graph with ainvoke()", [("def a(s): return", "async def a(s): return await"), ("print(b", "print(asyncio.run(b"), (".invoke({})", ".ainvoke({}))")], "[1]"),
    ("node-unreachable", NOTE + 'b.add_node("a", note("a")).add_node("z", lambda s: {"log": ["z"]}).add_edge(START, "a")' + LOG,
     'add_edge(..., "z")', [('(START, "a")', '(START, "a").add_edge("a", "z")')], "['a', 'z']"),
    ("resume-restarts", PAUSE.format(body='return {"log": [interrupt("?")]}', pause="", again='{"value": "yes"}'),
     "Command(resume=answer)", [('{"value": "yes"}', 'Command(resume="yes")')], "['a', 'yes']"),
    ("resume-restarts", PAUSE.format(body='return {"log": ["ask"]}', pause=', interrupt_before=["ask"]', again='{"value": 1}'),
     "pass None as the input", [('{"value": 1}', "None")], "['a', 'ask']"),
    ("interrupt-swallowed", PAUSE.format(body='try: return {"log": [interrupt("?")]}\n    except Exception: return {"log": ["no"]}', pause="", again='Command(resume="yes")'),
     "except GraphBubbleUp: raise", [("    except Exception", "    except GraphBubbleUp: raise\n    except Exception")], "['a', 'yes']"),
]  # fmt: skip


@pytest.mark.parametrize(
    ("kind", "body", "advice", "edits", "right"), CASES, ids=[c[0] for c in CASES]
)
def test_following_the_fix_mends_the_script(runner, tmp_path, kind, body, advice, edits, right):
    mended = body
    for old, new in edits:
        assert old in mended
        mended = mended.replace(old, new)
    before, after = recorded(
        runner, graph_script(tmp_path, body), graph_script(tmp_path, mended, "mended.py")
    )
    fixes = [f["fix"] for f in Explanation(before.records).findings() if f["kind"] == kind]
    assert advice in "".join(fixes)
    assert before.stdout.strip() != right
    assert (after.stdout.strip(), after.stderr) == (right, "")
    assert Explanation(after.records).findings() == []


def test_every_kind_has_its_advice_tried():
    assert {case[0] for case in CASES} == set(RULES)
