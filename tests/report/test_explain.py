"""`lesson explain` only watches."""

import json
import sys

import pytest

from support import ROOT, call, edit, graph_script, lesson, watching, write

RUN = 'b.add_edge(START, "a").compile().invoke'
SCRIPTS = {
    "surroundings": f"""
b.add_node("a", lambda s: print(sys.argv[1:], input(), sorted(os.environ.items())))
{RUN}({{}})
print(__name__, __file__, sys.path, os.getcwd(), type(sys.stdout), sys.stdout.encoding)
os.write(2, b"aside")
sys.exit(7)
""",
    "hostile state": f"""
import threading
def loud(*args):
    print("touched")
    raise RuntimeError
methods = "__repr__ __str__ __eq__ __deepcopy__ __copy__ __reduce__ __iter__ __len__".split()
Opaque, Listy = (type("Odd", (base,), dict.fromkeys(methods, loud)) for base in (object, list))
loop = []
loop.append(loop)
numbers = (n for n in range(3))
value = [Opaque(), Listy([1]), threading.Lock(), loop, numbers, 10**5000, float("nan"), "\\ud800"]
b.add_node("a", lambda s: {{"value": value, "log": value}})
b.add_conditional_edges("a", lambda s: END)
{RUN}({{"value": value}})
print(list(numbers))
""",
    "traceback through a step's end": """
import re, traceback
b.add_node("a", lambda s: {"value": 1}).add_node("b", lambda s: {"value": 2})
try:
    b.add_edge(START, "a").add_edge(START, "b").compile().invoke({})
except Exception as error:
    print([frame.name for frame in traceback.extract_tb(error.__traceback__)])
b.add_edge(END, "a")
""",
}


@pytest.mark.parametrize("body", SCRIPTS.values(), ids=SCRIPTS)
def test_the_script_behaves_as_without_it(tmp_path, body):
    script = graph_script(tmp_path.resolve(), body)
    options = {"given": "typed\n", "LANGSMITH_PROJECT": "kept", "PYTHONIOENCODING": "utf-8"}
    plain = call(sys.executable, script, "--flag", "two words", **options)
    watched = lesson("explain", script, "--json", "--", "--flag", "two words", **options)
    document = json.loads(watched.stdout)
    assert document["stdout"].replace("\r\n", "\n") == plain.stdout
    assert (document["exit_code"], watched.stderr) == (plain.returncode, plain.stderr)
    assert len(document["runs"]) == 1


def test_langgraph_is_imported_only_when_the_script_asks(tmp_path):
    script = write(tmp_path / "s.py", "import sys; print([m for m in sys.modules if 'lang' in m])")
    result = lesson("explain", script)
    assert result.returncode == 0
    assert result.stdout.startswith("[]\n")
    assert "ran no graph" in " ".join(result.stdout.split())


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = (\n", "There is a syntax error (s.py:1)"),
        ("\nimport absent_package", "An import failed (s.py:2): No module named 'absent_package'"),
        ("import langgraph.gone", "No module named 'langgraph.gone'."),
        ("import os; os._exit(4)", "ended with exit status 4"),
    ],
)
def test_a_script_that_cannot_run_gets_a_plain_message(tmp_path, source, message, no_langgraph):
    write(tmp_path / "s.py", source)
    result = lesson("explain", "s.py", cwd=tmp_path.resolve())
    assert result.returncode == 1
    assert message in " ".join(result.stdout.split())
    assert "lessonkit" not in result.stderr
    assert ("Install it" in " ".join(result.stdout.split())) == ("absent_package" in source)


def test_json_has_the_documented_fields():
    result = lesson("explain", "05_defer", "--json", "--run", "1")
    document = json.loads(result.stdout)
    (run,), (finding,) = document["runs"], document["findings"]
    assert (result.returncode, document["exit_code"]) == (1, 0)
    assert document["stdout"].startswith("1. отдельные рёбра")
    assert [(step["step"], len(step["tasks"])) for step in run["steps"]] == [
        (1, 1),
        (2, 2),
        (3, 2),
        (4, 1),
    ]
    assert (finding["kind"], finding["node"]) == ("join-runs-twice", "make_card")
    line = (ROOT / finding["file"]).read_text(encoding="utf-8").splitlines()[finding["line"] - 1]
    assert 'add_node("make_card"' in line
    assert "defer=True" in finding["fix"] and "steps 3 and 4" in finding["message"]


def test_watch_explains_each_save(tmp_path):
    script = graph_script(tmp_path, f'b.add_node("a", lambda s: {{"valeu": 1}})\n{RUN}({{}})')
    with watching("explain", script, "--watch", cwd=tmp_path) as verdict_with:
        assert '"value"?' in verdict_with("1 trap found")
        edit(script, "valeu", "value")
        assert "wrote value = 1" in verdict_with("None of the known traps")
