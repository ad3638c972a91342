"""`lesson explain` only watches."""

import json
import sys

import pytest

from support import PRELUDE, ROOT, call, edit, graph_script, lesson, posix_only, watching, write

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
    assert document["stdout"].startswith("1. separate edges")
    assert [(step["step"], len(step["tasks"])) for step in run["steps"]] == [
        (1, 1),
        (2, 2),
        (3, 2),
        (4, 1),
    ]
    assert [graph["id"] for graph in document["graphs"]].count(run["graph"]) == 1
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


def steps(result):
    runs = json.loads(result.stdout)["runs"]
    return [[task["node"] for step in run["steps"] for task in step["tasks"]] for run in runs]


def test_a_module_and_so_pytest(tmp_path):
    graph_script(
        tmp_path, f'def test_it():\n    b.add_node("a", print)\n    {RUN}({{}})', "test_graph.py"
    )
    result = lesson(
        "explain", "-m", "pytest", "--json", "--", "-q", "-p", "no:cacheprovider", cwd=tmp_path
    )
    assert steps(result) == [["a"]] and "1 passed" in json.loads(result.stdout)["stdout"]


def test_one_graph_of_a_package_with_input(tmp_path):
    write(tmp_path / "shop/__init__.py", "PRICE = 3")
    body = """
    from . import PRICE
    async def a(s): return {"value": s["value"] * PRICE}
    def build(): return b.add_node(a).add_edge(START, "a").compile()
    if __name__ == "__main__": raise SystemExit
    """
    graph_script(tmp_path / "shop", body, "agent.py")
    result = lesson("explain", "shop/agent.py:build", "--input", '{"value": 2}', cwd=tmp_path)
    assert result.returncode == 0 and "wrote value = 6" in result.stdout


def test_a_notebook_with_magics_and_await_has_its_places_in_cells(tmp_path):
    cells = [
        "%load_ext x\n" + PRELUDE,
        'b.add_node("a", lambda s: {"valeu": 1})',
        'await b.add_edge(START, "a").compile().ainvoke({})',
    ]
    write(
        tmp_path / "n.ipynb",
        json.dumps({"cells": [{"cell_type": "code", "source": c} for c in cells]}),
    )
    text = " ".join(lesson("explain", "n.ipynb", cwd=tmp_path.resolve()).stdout.split())
    assert (
        "Run 1 of 1 (n.ipynb, cell 3, line 1)" in text
        and "dropped (n.ipynb, cell 2, line 1)" in text
    )


@pytest.mark.parametrize(
    ("args", "complaint"),
    [
        (["data.json"], "neither a Python file nor a notebook"),
        (["data.ipynb"], "cannot be read as a notebook"),
        (["s.py:graph", "--input", "{a: 1}"], "is not JSON"),
        (["s.py", "--input", "{}"], "FILE.py:NAME"),
        (["s.py:graph"], "has no graph named graph"),
        (["s.py", "--html", "mine.html"], "would overwrite"),
        ([], "name one thing"),
    ],
)
def test_what_cannot_be_explained_is_refused_in_a_line(tmp_path, args, complaint):
    for name in ("data.json", "data.ipynb", "s.py", "mine.html"):
        write(tmp_path / name, "{}")
    result = lesson("explain", *args, cwd=tmp_path)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert complaint in result.stderr and (tmp_path / "mine.html").read_text() == "{}"


@posix_only
def test_html_replaces_its_own_page_and_follows_no_link(tmp_path):
    write(tmp_path / "s.py", "import sys; print(sys.argv[0])")
    for _ in range(2):
        assert lesson("explain", "s.py", "--html", "a.html", cwd=tmp_path).stdout.startswith(
            "s.py\n"
        )
    (tmp_path / "link.html").symlink_to(tmp_path / "a.html")
    assert lesson("explain", "s.py", "--html", "link.html", cwd=tmp_path).returncode == 2
