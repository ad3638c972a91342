"""The examples and explain() in a real kernel."""

import sys

import pytest

from support import ROOT, call

pytestmark = pytest.mark.maintain
SCRIPTS = sorted([*ROOT.glob("lesson_03/0*.py"), *ROOT.glob("lesson_03/en/0*.py")])
GRAPH = """\
from typing import TypedDict
from langgraph.graph import START, StateGraph
from lessonkit import explain

class State(TypedDict):
    n: int

def double(state):
    return {"m": state["n"] * 2}

graph = StateGraph(State).add_node(double).add_edge(START, "double").compile()
"""


def executed(*cells):
    import nbclient
    import nbformat

    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    nbclient.NotebookClient(notebook, resources={"metadata": {"path": ROOT}}).execute()
    return [cell.outputs for cell in notebook.cells]


@pytest.fixture(scope="module")
def shown():
    _, *outputs = executed(
        GRAPH,
        'with explain() as seen:\n    graph.invoke({"n": 1})\nseen',
        'with explain() as other:\n    await graph.ainvoke({"n": 50})\nother',
    )
    return [output["data"] for (output,) in outputs]


def test_each_example_prints_the_same_under_run():
    outputs = executed(*(f"%run {script.relative_to(ROOT).as_posix()}" for script in SCRIPTS))
    for script, parts in zip(SCRIPTS, outputs, strict=True):
        printed = "".join(part["text"] for part in parts if part["name"] == "stdout")
        assert printed == call(sys.executable, script).stdout


def test_places_are_cells_and_lines(shown):
    assert "Run 1 of 1 (cell 2, line 2)" in shown[0]["text/plain"]
    assert "double returned m=100, and it was dropped (cell 1, line 9)" in shown[1]["text/plain"]


@pytest.mark.browser
def test_pages_on_one_notebook_leave_each_other_alone(shown, chromium):
    page = chromium.new_page()
    page.set_content("".join(data["text/html"] for data in shown))
    first, second = page.frames[1:]
    second.click("#next")
    assert [frame.inner_text("#position") for frame in (first, second)] == ["input", "step 1"]
    assert "def double" in second.inner_text("#task") and page.url == "about:blank"
    assert not page.locator("pre").first.is_visible()
    page.evaluate("document.querySelectorAll('iframe').forEach(frame => frame.remove())")
    assert "step 1" in page.inner_text("body")  # as an untrusted notebook shows it


@pytest.mark.browser
def test_a_page_that_loads_out_of_sight_still_draws_its_graph(shown, chromium):
    """JupyterLab loads it so, and no resize event need follow."""
    page = chromium.new_page()
    page.add_init_script("addEventListener('resize', (e) => e.stopImmediatePropagation(), true)")
    page.set_content(f'<main style="display: none">{shown[0]["text/html"]}</main>')
    page.frames[1].wait_for_selector("#graph .node", state="attached")
    page.evaluate("document.querySelector('main').style = ''")
    page.frames[1].click("[data-node=double]", timeout=5000)
    assert page.frames[1].locator("#graph svg").bounding_box()["height"] > 60
